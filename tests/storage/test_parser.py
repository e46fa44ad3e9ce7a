import hashlib
import io
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from zipfile import ZipFile

import pytest

from gistmap.errors import ModelError
from gistmap.storage import _parser as parser
from gistmap.storage import find_parser

NAME = "xx_tiny_web_sm"
HOME = f"{NAME}-{parser.VERSION}"
CONFIG = f"{NAME}/{HOME}/config.cfg"


def wheel(*members):
    stream = io.BytesIO()
    with ZipFile(stream, "w") as archive:
        for member in members:
            archive.writestr(member, "[nlp]")
    return stream.getvalue()


class Releases(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.requests.append(self.path)
        time.sleep(server.delay)
        self.send_response(server.status)
        self.send_header("Content-Length", str(len(server.body) + server.withheld))
        self.end_headers()
        self.wfile.write(server.body)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def server(monkeypatch):
    """Stands in for spaCy's releases, on loopback."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Releases) as server:
        server.body, server.status, server.withheld, server.delay = wheel(CONFIG), 200, 0, 0
        server.requests = []
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(parser, "RELEASES", f"http://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.fixture
def conda(tmp_path):
    """Puts a conda client on PATH that runs the given Python with `prefix` set."""

    def install(body):
        client = tmp_path / "bin" / "mamba"
        client.parent.mkdir()
        client.write_text(
            f"#!{sys.executable}\nimport pathlib, sys\n"
            f"prefix = pathlib.Path(sys.argv[sys.argv.index('--prefix') + 1])\n{body}"
        )
        client.chmod(0o755)

    return install


def create(file):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.touch()
    return file.parent


def test_a_named_folder_is_used_as_it_is(tmp_path):
    folder = create(tmp_path / "mine" / "config.cfg")
    assert find_parser(folder) == folder


def test_a_folder_of_several_models_is_not_guessed_at(tmp_path):
    create(tmp_path / "model-best" / "config.cfg")
    create(tmp_path / "model-last" / "config.cfg")
    with pytest.raises(ModelError, match=r"with config\.cfg in it"):
        find_parser(tmp_path)


@pytest.mark.parametrize("name", ["english", "../en_core_web_sm", "no/such/folder", "n" * 300])
def test_what_is_neither_folder_nor_name_is_not_fetched(server, name):
    with pytest.raises(ModelError, match="Cannot find the parser"):
        find_parser(name)
    assert not server.requests


def test_an_installed_package_comes_before_the_model_folder(tmp_path, models, monkeypatch):
    create(models / HOME / "config.cfg")
    installed = create(tmp_path / "site" / CONFIG)
    (installed.parent / "__init__.py").write_text("raise AssertionError('imported')")
    monkeypatch.syspath_prepend(tmp_path / "site")
    assert find_parser(NAME) == installed


def test_conda_comes_before_the_wheel(server, conda, placed):
    conda(f"c = prefix / {CONFIG!r}; c.parent.mkdir(parents=True); c.write_text(sys.argv[-1])")
    config = find_parser(NAME) / "config.cfg"
    assert config.read_text() == f"spacy-model-{NAME}={parser.VERSION}"
    assert placed() == [HOME]
    assert not server.requests


@pytest.mark.parametrize("body", ["sys.exit(1)", "prefix.mkdir()"], ids=["fails", "no model"])
def test_the_wheel_makes_up_for_conda(server, conda, body):
    conda(body)
    assert (find_parser(NAME) / "config.cfg").read_text() == "[nlp]"


def test_a_good_wheel_is_fetched_once(server, models, placed, monkeypatch):
    monkeypatch.setitem(parser.WHEEL_CHECKSUMS, NAME, hashlib.sha256(server.body).hexdigest())
    assert find_parser(NAME) == find_parser(NAME) == models / HOME
    assert server.requests == [f"/{HOME}/{HOME}-py3-none-any.whl"]
    assert placed() == [HOME]


def test_a_wheel_with_the_wrong_checksum_is_refused(placed, monkeypatch):
    monkeypatch.setitem(parser.WHEEL_CHECKSUMS, NAME, "0" * 64)
    with pytest.raises(ModelError, match="wrong checksum"):
        find_parser(NAME)
    assert placed() == []


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"status": 404}, "answered 404"),
        ({"withheld": 100}, "cut short"),
        ({"body": b"<html>Sign in to the Wi-Fi</html>"}, "is damaged"),
        ({"body": wheel("README")}, "holds no model"),
        ({"body": wheel(CONFIG, "../../outside")}, "unsafe path"),
        ({"body": wheel(CONFIG, "..\\outside")}, "unsafe path"),
        ({"body": wheel(CONFIG, "/outside")}, "unsafe path"),
    ],
)
def test_a_bad_download_leaves_nothing(server, placed, fault, cause):
    vars(server).update(fault)
    with pytest.raises(ModelError, match=cause):
        find_parser(NAME)
    assert placed() == []


def test_following_the_error_message_works(server):
    server.status = 503
    with pytest.raises(ModelError, match=rf"Download \S+{HOME}-py3-none-any\.whl") as caught:
        find_parser(NAME)
    folder = str(caught.value).partition("unzip it into ")[2]
    ZipFile(io.BytesIO(server.body)).extractall(folder)
    assert (find_parser(NAME) / "config.cfg").is_file()


def test_two_runs_at_once_fetch_once_and_import_no_spacy(server, models):
    server.delay = 0.5
    script = f"""
import sys
from gistmap.storage import _parser as parser
parser.RELEASES = {parser.RELEASES!r}
print(parser.find_parser({NAME!r}), "spacy" in sys.modules)
"""
    command = [sys.executable, "-c", script]
    runs = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(2)]
    assert [run.communicate(timeout=60)[0] for run in runs] == [f"{models / HOME} False\n"] * 2
    assert len(server.requests) == 1
