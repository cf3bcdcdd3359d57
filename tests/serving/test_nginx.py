"""The manual's nginx.conf, in a real nginx on loopback."""

import re
import shutil
import signal
import ssl
import subprocess

import httpx
import pytest

from tests.classroom import programs
from tests.classroom.people import PATIENCE, free_port
from tests.support import ROOT

MANUAL = (ROOT / "docs" / "deployment.md").read_text("utf-8")
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")

pytestmark = pytest.mark.skipif(not shutil.which("nginx"), reason="nginx was not found")


@pytest.fixture(scope="module")
def proxy(site, tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("nginx"), free_port()
    certificate = "openssl req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
    names = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run([*certificate.split(), *names], cwd=folder, check=True, capture_output=True)
    text = re.search(r"```\n(worker_rlimit.*?)```", MANUAL, re.DOTALL)[1]
    for written, here in {
        "127.0.0.1:8001": site.url.removeprefix("http://"),
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/ssl/loopwalk": str(folder),
        "http {": "http { access_log off;" + "".join(f"{n}_temp_path {n};" for n in TEMPORARY),
    }.items():
        assert written in text
        text = text.replace(written, here)
    (folder / "nginx.conf").write_text(f"daemon off; master_process off; pid pid;\n{text}")
    command = ["nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    trust = ssl.create_default_context(cafile=folder / "fullchain.pem")
    options = {"verify": trust, "trust_env": False, "timeout": PATIENCE}
    with (
        programs.Program(command, port, signal.SIGTERM) as nginx,
        httpx.Client(base_url=f"https://127.0.0.1:{port}", **options) as client,
    ):
        nginx.wait()
        yield client


@pytest.mark.parametrize("length", [3900, 15_000])
def test_a_long_lab_address_leads_to_its_page(proxy, length):
    settings = f"?fault={{tool: get_order, error: {'x' * length}}}"
    sent_on = proxy.get(f"/play/react/normal/end/{settings}")
    assert sent_on.status_code == 302
    assert len(sent_on.headers["Location"]) > length
    assert proxy.get(sent_on.headers["Location"]).status_code == 200
