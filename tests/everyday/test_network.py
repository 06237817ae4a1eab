"""Proxies and private certificate authorities, for the browser, model downloads and model clients."""

import os
import subprocess
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from cryptography.hazmat.primitives.serialization import Encoding

import showonce
from showonce.agent.models import Model, ModelError, Models
from showonce.browser import authorities, launch
from showonce.network import proxies
from tests.apps import desk as orders
from tests.everyday import office
from tests.support.jobs import statuses, taught

on_linux = pytest.mark.skipif(
    sys.platform != "linux", reason="elsewhere, the browser asks the system's store"
)


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch):
    for name in [
        name for name in os.environ if name.lower().endswith("_proxy") or name.startswith("SSL_CERT")
    ]:
        monkeypatch.delenv(name)
    # No made-up name is looked up anywhere.
    monkeypatch.setattr(launch, "SWITCHES", (*launch.SWITCHES, "--host-resolver-rules=MAP *.test 127.0.0.1"))


@pytest.fixture
def network(tmp_path, monkeypatch):
    issuers = {name: office.Authority(tmp_path, name) for name in ("office", "system", "own", "stranger")}
    with ExitStack() as stack:
        ports = {
            name: stack.enter_context(office.anything(issuer.context_for(f"{name}.test")))
            for name, issuer in issuers.items()
        }
        plain = stack.enter_context(office.anything())
        proxy = stack.enter_context(office.proxy(*ports.values(), plain))
        monkeypatch.setenv("HTTPS_PROXY", proxy.url)
        monkeypatch.setenv("HTTP_PROXY", proxy.url)
        monkeypatch.setenv("SSL_CERT_FILE", str(issuers["office"].path))
        urls = {name: f"https://{name}.test:{port}" for name, port in ports.items()}
        yield SimpleNamespace(issuers=issuers, urls=urls, plain=plain, proxy=proxy)


@on_linux
async def test_the_browser_trusts_private_authorities_and_still_verifies(network, tmp_path, monkeypatch):
    monkeypatch.setattr(authorities, "_SYSTEM_STORE", network.issuers["system"].path)
    own = tmp_path / "home" / ".pki" / "nssdb"
    own.mkdir(parents=True)
    authorities._write_database(own, [network.issuers["own"].certificate.public_bytes(Encoding.DER)])
    before = {path: path.read_bytes() for path in own.iterdir()}
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("NO_PROXY", "intranet.test")
    plain = [f"http://{host}:{network.plain}" for host in ("plain.test", "a.intranet.test", "127.0.0.1")]

    async with launch.browsers(headless=True) as source:
        page = await (await source.get()).new_page()
        for url in [*(network.urls[name] for name in ("office", "system", "own")), *plain]:
            await launch.open_address(page, url)
            assert await page.title() == "Behind"
        assert network.proxy.hosts == {"office.test", "system.test", "own.test", "plain.test"}
        with pytest.raises(showonce.BadInput, match=r"AUTHORITY_INVALID.*SSL_CERT_FILE"):
            await launch.open_address(page, network.urls["stranger"])
        with pytest.raises(showonce.BadInput, match=r"COMMON_NAME_INVALID.*not valid for this address"):
            await launch.open_address(
                await page.context.browser.new_page(), network.urls["office"].replace("office", "other")
            )
    assert {path: path.read_bytes() for path in own.iterdir()} == before


async def test_a_job_is_taught_and_run_through_a_proxy_and_a_wrong_password_is_named(monkeypatch):
    rows = orders.order_rows(3)
    with orders.running() as desk, office.proxy(int(desk.url.split(":")[2][:-1])) as proxy:
        monkeypatch.setenv("http_proxy", proxy.url)
        program = await taught(desk.url.replace("127.0.0.1", "desk.test"), rows, orders.add_order)
        assert statuses(await showonce.run(program, rows)) == ["done"] * 3
        assert (desk.orders, proxy.hosts) == (rows, {"desk.test"})

        monkeypatch.setenv("http_proxy", proxy.url.replace("%231", "wrong"))
        with pytest.raises(showonce.BadInput, match="HTTP_PROXY") as refusal:
            await showonce.run(program, rows, batch="again", timeout_s=3)
    assert "wrong" not in str(refusal.value)


def test_a_model_is_downloaded_through_them(network, tmp_path):
    script = (
        "import time; from showonce.meaning.model_files import fetch\n"
        "time.sleep = lambda seconds: None  # the hub's client tries again for half a minute\n"
        "print(fetch('a/b', ['c'], megabytes=1)[0].read_text())"
    )

    def download(hub):
        kept = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("HF_", "SHOWONCE_MODEL"))
        }
        variables = {**kept, "HF_ENDPOINT": network.urls[hub], "HF_HOME": str(tmp_path / hub)}
        return subprocess.run([sys.executable, "-c", script], env=variables, capture_output=True, text=True)

    assert download("office").stdout == "<title>Behind</title>\n"
    assert network.proxy.hosts == {"office.test"}
    assert "SSL_CERT_FILE" in download("stranger").stderr.splitlines()[-1]


async def test_a_model_is_asked_through_them_unless_it_is_on_this_machine(network):
    async def answer(url):
        models = Models(Model("any", url=f"{url}/v1"))
        try:
            return await models.ask("planner", rules="", question="", schema={}, read=int, clean=str)
        finally:
            await models.aclose()

    assert (await answer(f"http://127.0.0.1:{network.plain}"), network.proxy.hosts) == (1, set())
    assert (await answer(network.urls["office"]), network.proxy.hosts) == (1, {"office.test"})
    with pytest.raises(ModelError, match="SSL_CERT_FILE"):
        await answer(network.urls["stranger"])


def test_the_variables_are_read_as_curl_reads_them(monkeypatch):
    assert proxies() is None
    monkeypatch.setenv("ALL_PROXY", "socks5h://gate")
    monkeypatch.setenv("HTTPS_PROXY", "ignored:1")
    monkeypatch.setenv("https_proxy", "me:a%40b@[fd00::1]:3128/")
    monkeypatch.setenv("NO_PROXY", "a.test, .b.test:81,10.0.0.0/8 fd00::2,")
    found = proxies()
    assert found.servers == {"http": "socks5://gate:1080", "https": "http://[fd00::1]:3128"}
    assert found.credentials == ("me", "a@b")
    assert found.direct[3:] == ["a.test", ".a.test", "b.test:81", ".b.test:81", "10.0.0.0/8", "[fd00::2]"]


@pytest.mark.parametrize(
    "value",
    [
        "http://me:hunter#2@gate:1",
        "http://me:12/hunter@gate",
        "ftp://hunter:1",
        "socks5://me:hunter@gate",
        ":",
    ],
)
def test_an_unusable_proxy_is_refused_without_showing_its_password(monkeypatch, value):
    monkeypatch.setenv("HTTPS_PROXY", value)
    with pytest.raises(showonce.BadInput, match="HTTPS_PROXY") as refusal:
        proxies()
    assert "hunter" not in str(refusal.value)
