"""The window that stands beside the page while a person teaches."""

from showonce.panel.session import Session

__all__ = ["Session"]
