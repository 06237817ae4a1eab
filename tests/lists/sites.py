"""Small sites that list people in the ordinary ways."""

import json
from urllib.parse import urlencode

from tests.apps.support.web import NOT_FOUND, Reply, json_reply, redirect

SIZE = 4
CITIES = ["Oslo", "Lima", "Kyiv"]
NAMES = ["Ada", "Bo", "Cyd", "Dee", "Eli", "Fay", "Gus", "Hal", "Ivy", "Jo", "Kit"]


def people(count=10):
    return [
        {
            "Id": str(100 + n),
            "Name": f"{NAMES[n % 11]} {['Stone', 'Marsh', 'Field', 'Brook'][n // 11 % 4]}" + "s" * (n // 44),
            "City": CITIES[n % 3],
            "Status": "Closed" if n % 4 == 1 else "Open",
            "Phone": "" if n % 5 == 3 else f"555-01{n:02}",
            "Email": f"p{n}@example.com",
        }
        for n in range(count)
    ]


def only(rows, *names):
    return [{name: row[name] for name in names} for row in rows]


def html(body, script=""):
    return Reply(
        f"<!doctype html><title>People</title><header><a href=/>Home</a> <span>Basket (0)</span></header>"
        f"<main>{body}</main><script>{script}</script>"
    )


def row(person, *, link=None, action=""):
    name = (
        f"<a href='/person?id={person['Id']}' {link}>{person['Name']}</a>"
        if link is not None
        else person["Name"]
    )
    cells = f"<td class=name>{name}<td class=city>{person['City']}<td class=status>{person['Status']}"
    return f"<tr style='height:40px'>{cells}{action and f'<td>{action}'}</tr>"


def table(rows, *, action=False):
    return (
        f"<table><thead><tr><th>Name<th>City<th>Status{'<th>' * action}</thead><tbody>{''.join(rows)}</table>"
    )


def facts(person):
    phone = person["Phone"] and f"<dt>Phone<dd class=phone>{person['Phone']}"
    return f"<dl>{phone}<dt>Email<dd class=email>{person['Email']}</dl>"


class Site:
    """`routes` maps a path to a function of the request."""

    def __init__(self, count=10):
        self.people = people(count)
        self.size = SIZE
        self.log = []
        self.received = []
        self.interfere = lambda request: None
        self.routes = {"/person": self.person}
        self.url = ""

    def __call__(self, request):
        self.log.append((request.path, request.query))
        return self.interfere(request) or self.routes.get(request.path, lambda request: NOT_FOUND)(request)

    def find(self, request):
        return next(person for person in self.people if person["Id"] == request.query["id"])

    def person(self, request):
        person = self.find(request)
        return html(f"<h1>{person['Name']}</h1>{facts(person)}<a href=/>All people</a>")

    def part(self, request, chosen=None):
        """The number of the page that is asked for, that of the last one, and its people."""
        chosen = self.people if chosen is None else chosen
        last = max(-(-len(chosen) // self.size), 1)
        number = min(int(request.query.get("page") or request.form().get("page") or 1), last)
        return number, last, chosen[(number - 1) * self.size : number * self.size]


PAGERS = {
    "next link": lambda n, last: f"<a href='?page={n + 1}'>Next</a>" * (n < last),
    "numbers": lambda n, last: (
        "<nav class=pagination>"
        + " ".join(f"<b>{k}</b>" if k == n else f"<a href='?page={k}'>{k}</a>" for k in range(1, last + 1))
        + "</nav>"
    ),
    "never ends": lambda n, last: f"<button onclick=\"location='?page={n + 1}'\">Next</button>",
    "wraps round": lambda n, last: f"<button onclick=\"location='?page={n % last + 1}'\">Next</button>",
    "posted": lambda n, last: (
        f"<form method=post><button name=page value={n + 1} {'disabled' * (n == last)}>Next</button></form>"
    ),
    "unknown words": lambda n, last: f"<a href='?page={n + 1}'>Tovább</a>" * (n < last),
}


def served_pages(site, pager="next link", *, link=None, total=None):
    def listing(request):
        number, last, shown = site.part(request)
        said = f"<p>{total} results</p>" if total else ""
        return html(said + table(row(one, link=link) for one in shown) + PAGERS[pager](number, last))

    site.routes["/"] = listing


_FETCH = """const get = async n => (await fetch('/rows?page=' + n)).json();
  const rows = document.querySelector('tbody');"""
_SCRIPTS = {
    "drawn pages": (
        "<button id=go>Next</button>",
        """let at = 1; const show = async () => {
          const r = await get(at); rows.innerHTML = r.html; go.disabled = !r.more; };
        go.onclick = () => { at++; setTimeout(show, 120); }; show();""",
    ),
    "load more": (
        "<button id=go>Load more</button>",
        """let at = 0; go.onclick = async () => {
          const r = await get(at + 1); at++;
          rows.insertAdjacentHTML('beforeend', r.html); go.hidden = !r.more; };
        go.onclick();""",
    ),
    "endless": (
        "<style>tr { height: 250px !important }</style><p id=end>.</p>",
        """let at = 0, more = true, busy = false; const load = async () => {
          if (busy || !more) return; busy = true;
          try { const r = await get(at + 1); at++; more = r.more;
            rows.insertAdjacentHTML('beforeend', r.html); }
          finally { busy = false; } };
        onscroll = () => innerHeight + scrollY > document.body.scrollHeight - 60 && setTimeout(load, 250);
        load();""",
    ),
}


def scripted_pages(site, idiom, *, link=None, overlap=0):
    def rows(request):
        number, last, shown = site.part(request)
        start = (number - 1) * site.size
        shown = site.people[max(start - overlap, 0) : start] + shown
        return json_reply({"html": "".join(row(one, link=link) for one in shown), "more": number < last})

    control, script = _SCRIPTS[idiom]
    site.routes |= {"/": lambda request: html(table([]) + control, _FETCH + script), "/rows": rows}


def virtual_list(site):
    """Its rows have no ids, and are drawn after a pause."""
    script = f"""const all = {json.dumps(site.people)}; const draw = () => {{
      const top = Math.floor(box.scrollTop / 30);
      inner.innerHTML = all.slice(top, top + 12).map((p, n) =>
        `<div class=row style="position:absolute;height:30px;top:${{(top + n) * 30}}px">
         <span class=name>${{p.Name}}</span> <span class=city>${{p.City}}</span></div>`).join(''); }};
      box.onscroll = () => setTimeout(draw, 30); draw();"""
    inner = f"<div id=inner style='position:relative;height:{30 * len(site.people)}px'></div>"
    site.routes["/"] = lambda request: html(
        f"<div id=box style='height:300px;overflow:auto'>{inner}</div>", script
    )


def layered(site, *, modal):
    """Details come into a dialog or a side pane, a moment after the click."""
    script = f"""async function open_(id) {{
      {"layer.showModal();" * modal} const text = await (await fetch('/facts?id=' + id)).text();
      setTimeout(() => details.innerHTML = text, 200); }}"""
    layer = "<dialog id=layer><div id=details></div><button onclick=layer.close()>Close</button></dialog>"
    rows = (row(one, action=f"<button onclick=open_({one['Id']})>View</button>") for one in site.people)
    page = html(table(rows, action=True) + (layer if modal else "<aside id=details></aside>"), script)
    site.routes |= {"/": lambda request: page, "/facts": lambda request: Reply(facts(site.find(request)))}


def searchable(site, *, as_typed=False, nothing="<p>No results.</p>"):
    def found(request):
        city = request.query.get("q", "")
        number, last, shown = site.part(request, [one for one in site.people if city in one["City"]])
        onward = f"<a href='/?{urlencode({'q': city, 'page': number + 1})}'>Next</a>" * (number < last)
        return table(map(row, shown)) + onward if shown else nothing

    script = """let timer; q.oninput = () => { clearTimeout(timer); timer = setTimeout(async () =>
      out.innerHTML = await (await fetch('/found?q=' + q.value)).text(), 400); };"""
    form = "<form><label>City <input id=q name=q></label><button>Search</button></form>"
    site.routes |= {
        "/": lambda request: html(f"{form}<div id=out>{found(request)}</div>", script * as_typed),
        "/found": lambda request: Reply(found(request)),
    }


def workable(site, effect, *, scripted=False):
    """Each person can be approved. That "removes" it, "relabels" it, "moves" it to the end, or "keeps" it."""

    def button(person):
        words = "Revoke" if effect == "relabels" and person["Status"] == "Approved" else "Approve"
        if scripted:
            return f"<button onclick=approve({person['Id']})>{words}</button>"
        return f"<form method=post action='/approve?id={person['Id']}'><button>{words}</button></form>"

    def listing(request):
        number, last, shown = site.part(request)
        rows = table((row(one, action=button(one)) for one in shown), action=True)
        return rows + PAGERS["next link"](number, last) if shown else "<p>All caught up!</p>"

    def approve(request):
        person = site.find(request)
        site.received.append(person["Id"])
        person["Status"] = "Approved"
        if effect in ("removes", "moves"):
            site.people = [one for one in site.people if one is not person] + [person] * (effect == "moves")
        said.append(f"{person['Name']} was approved.")
        return Reply(said.pop()) if scripted else redirect("/")

    said = []
    script = """async function approve(id) {
      note.textContent = await (await fetch('/approve?id=' + id, {method: 'POST'})).text();
      out.innerHTML = await (await fetch('/rows' + location.search)).text(); }"""
    site.routes |= {
        "/": lambda request: html(
            f"<p id=note role=status>{said.pop() if said else ''}</p><div id=out>{listing(request)}</div>",
            script,
        ),
        "/rows": lambda request: Reply(listing(request)),
        "/approve": approve,
    }


def form(site, path="/form"):
    """Returns the form's markup, which is also served at `path`."""
    markup = (
        "<form method=post action=/save><label>Guest <input name=guest></label><button>Save</button></form>"
    )

    def save(request):
        site.received.append(request.form())
        return html("<p role=status>Saved.</p>")

    site.routes |= {path: lambda request: html(markup), "/save": save}
    return markup
