"""Install the pinned npm packages and bundle pages/ with esbuild."""

import shutil
from pathlib import Path

from tests.apps.support.cache import cached
from tests.apps.support.process import run

HERE = Path(__file__).parent
MANIFESTS = [HERE / "package.json", HERE / "package-lock.json"]


def bundled():
    """The folder of bundles: for each form, `NAME.js` and `NAME.css`."""
    sources = [file for file in (HERE / "pages").rglob("*") if file.is_file()]
    return cached("widgets", _build, files=[*MANIFESTS, *sources, Path(__file__)])


def _install(folder):
    npm = shutil.which("npm")
    if npm is None:
        raise RuntimeError("The widget pages need Node.js and npm. Install them, or run `make test`.")
    for manifest in MANIFESTS:
        shutil.copy(manifest, folder)
    run([npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund"], cwd=folder)


def installed():
    return cached("npm", _install, files=MANIFESTS) / "node_modules"


def _build(folder):
    modules = installed()
    entries = sorted((HERE / "pages").glob("*.js*"))
    options = ["--bundle", "--minify", "--jsx=automatic", '--define:process.env.NODE_ENV="production"']
    run(
        [modules / ".bin" / "esbuild", *entries, *options, f"--outdir={folder}"],
        env={"NODE_PATH": str(modules)},
    )
    # Shoelace fetches its icons one by one, from a public CDN unless they are served beside it.
    shutil.copytree(modules / "@shoelace-style/shoelace/dist/assets", folder / "shoelace" / "assets")
