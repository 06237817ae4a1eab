"""Made-up tables, their macros, and model-labelled questions: `QUESTION => SITE; RULE`, or unfit ones."""

from dataclasses import dataclass
from html import escape
from pathlib import Path

from ruamel.yaml import YAML

from showonce.meaning.names import resolve
from showonce.meaning.wording import Parameter, Wording
from showonce.program.template import Slot, parse

HERE = Path(__file__).parent


@dataclass
class Site:
    title: str
    headings: list[tuple[str, ...]]
    rows: list[list[str]]
    macros: list[dict]

    def column(self, heading):
        return next(at for at, texts in enumerate(self.headings) if heading in texts)

    def html(self):
        head = "".join(
            f'<th title="{escape(texts[1])}">{texts[0]}</th>' if texts[1:] else f"<th>{texts[0]}</th>"
            for texts in self.headings
        )
        body = "".join(f"<tr>{''.join(f'<td>{escape(cell)}</td>' for cell in row)}</tr>" for row in self.rows)
        return (
            f"<!doctype html><meta charset=utf-8><title>{self.title}</title><h1>{self.title}</h1>"
            f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
        )

    def wording(self, macro):
        """The macro as teaching would describe it, for judging readings without a browser."""
        kind, *terms = macro["rule"].split("; ")
        key = 0 if kind == "value" else self.column(terms[0]) if kind in TOTALS else None
        parameters = {}
        for name in (part.name for part in parse(macro["question"]) if isinstance(part, Slot)):
            if "/" in name:
                role, values = "word", name.split("/")
            elif key is not None and terms[kind in TOTALS] == f"{{{name}}}":
                role, values = "name", list(dict.fromkeys(row[key] for row in self.rows))
            else:
                role, values = "heading", self.headings
            parameters[name] = Parameter(role, values, macro["example"][name])
        return Wording(
            macro["question"],
            parameters,
            things=[self.headings[key or 0][0]],
            about=() if "{" in terms[-1] else terms[-1],
            total=kind if kind in TOTALS else None,
            acts=False,
        )

    def rule(self, macro, values):
        """The macro's rule with these values, in the words of a label. None if the table lacks one."""
        filled = []
        for part in macro["rule"].split("; "):
            name = part.strip("{}")
            if "/" in name:
                part = ("most", "least")[name.split("/").index(values[name])]
            elif name != part:
                parameter = self.wording(macro).parameters[name]
                found = resolve(values[name], parameter.values, headings=parameter.role == "heading")
                if found.index is None:
                    return None
                part = parameter.names.shown(found.index)
            filled.append(part)
        return "; ".join(filled)


TOTALS = ("count", "sum", "average")


def sites():
    return {
        name: Site(
            site["title"],
            [tuple(heading.split(" = ")) for heading in site["headings"]],
            [row.split(" | ") for row in site["rows"]],
            site["macros"],
        )
        for name, site in YAML(typ="base").load(HERE / "sites.yaml").items()
    }


def questions(name):
    lines = (HERE / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [(question, label or None) for question, _, label in (line.partition(" => ") for line in lines)]
