"""The window that stands beside the page while a person teaches."""

from showonce.panel.panel import Panel

__all__ = ["Panel"]
