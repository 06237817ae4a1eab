"""Keeping the files that pages hand out."""

import base64
import itertools
import re
from pathlib import Path

from playwright.async_api import Download, Page

from showonce.engine.surface import SurfaceError

_UNSAFE = re.compile(r'[\x00-\x1f<>:"/\\|?*]')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)", re.IGNORECASE)
_LONGEST_NAME_BYTES = 200


def reserve(folder: Path, name: str, ending: str) -> Path:
    """A new empty file in the folder. A name from data cannot leave it, and no file is overwritten."""
    stem = (
        _UNSAFE.sub("_", name).encode()[:_LONGEST_NAME_BYTES].decode(errors="ignore").strip(" .")
        or "download"
    )
    if _WINDOWS_DEVICE.fullmatch(stem):
        stem += "_"
    ending = _UNSAFE.sub("_", ending)[:20]
    stem = stem.removesuffix(ending) or stem
    folder.mkdir(parents=True, exist_ok=True)
    for number in itertools.count(1):
        path = folder / f"{stem}{f' ({number})' if number > 1 else ''}{ending}"
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            continue
        return path
    raise AssertionError


async def keep_download(download: Download, folder: Path, name: str) -> Path:
    if failure := await download.failure():
        raise SurfaceError(f"The download failed: {failure}.")
    suggested = Path(download.suggested_filename)
    path = reserve(folder, name or suggested.stem, suggested.suffix)
    await download.save_as(path)
    await download.delete()
    return path


async def keep_inline_pdf(page: Page, url: str, folder: Path, name: str) -> Path:
    """A browser with a PDF viewer shows the file instead of downloading it, so it is fetched again."""
    if url.startswith("blob:"):
        script = (Path(__file__).parent / "scripts" / "blob.js").read_text(encoding="utf-8")
        content = base64.b64decode((await page.evaluate(script, url)).partition(",")[2])
    else:
        content = await (await page.context.request.get(url)).body()
    if not content.startswith(b"%PDF"):
        raise SurfaceError("The file opened in the browser, and could not be fetched a second time.")
    path = reserve(folder, name, ".pdf")
    path.write_bytes(content)
    return path
