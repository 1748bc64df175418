"""What common HTTP clients and uptime checks do unasked."""

import gzip
import json
import re
import socket
import subprocess
from contextlib import closing
from http.client import HTTPConnection, HTTPResponse
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from cuarenta.cluster import programs
from cuarenta.ports import LOOPBACK
from cuarenta_gateway.api.files import WEB
from cuarenta_gateway.api.pages import SCREENS
from cuarenta_gateway.settings import GatewaySettings
from tests.support import http_get, required

SOURCE = Path(__file__).parents[2] / "web"
WRONG = json.dumps({"username": "nadie", "password": "cuarenta y ocho"}).encode()
OFFER = b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABk\r\n"
SIGN_IN = b"POST /v1/sessions HTTP/1.1\r\nHost: cuarenta\r\n" + OFFER
SIZED = SIGN_IN + b"Content-Length: %d\r\n\r\n" % len(WRONG)
CHUNKED = SIGN_IN + b"Transfer-Encoding: chunked\r\n\r\n%x\r\n%b\r\n0\r\n\r\n" % (len(WRONG), WRONG)


@pytest.fixture
def connection(embedded):
    with socket.create_connection((LOOPBACK, embedded.port), timeout=60) as opened:
        opened.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        yield opened


def answer_on(connection, method="POST"):
    answer = HTTPResponse(connection, method=method)
    answer.begin()
    return answer.status, answer.read()


@pytest.mark.parametrize(
    "pieces",
    [[SIZED + WRONG], [SIZED, WRONG], [CHUNKED], [bytes([each]) for each in SIZED + WRONG]],
    ids=["at once", "the body apart", "chunked", "byte by byte"],
)
def test_a_request_that_offers_http2_keeps_its_body(connection, pieces):
    for _ in range(2):  # The connection serves the next one too.
        for piece in pieces:
            connection.sendall(piece)
        assert answer_on(connection)[0] == 401  # With no body, it would be 422.


@pytest.mark.parametrize(
    ("path", "version", "status"),
    [(b"stream?from=firefox", 13, 101), (b"watch", 13, 101), (b"stream", 8, 400), (b"x", 13, 403)],
)
def test_a_request_for_a_websocket_is_answered(connection, path, version, status):
    connection.sendall(
        b"GET /v1/matches/a/%b HTTP/1.1\r\nHost: cuarenta\r\nConnection: keep-alive, Upgrade\r\n"
        b"Upgrade: WebSocket\r\nSec-WebSocket-Key: Y3VhcmVudGEgeSBvY2hvLg==\r\n"
        b"Sec-WebSocket-Version: %d\r\n\r\n" % (path, version)
    )
    assert answer_on(connection, "GET")[0] == status


def test_javas_default_client_can_post(embedded, tmp_path):
    java = required(programs.java)
    if "jdk.compiler" not in subprocess.check_output([java, "--list-modules"], text=True):
        pytest.skip("this Java has no compiler")
    (source := tmp_path / "SignUp.java").write_text("""
        import java.net.URI;
        import java.net.http.*;
        class SignUp {
            public static void main(String[] args) throws Exception {
                var body = HttpRequest.BodyPublishers.ofString(args[1]);
                var request = HttpRequest.newBuilder(URI.create(args[0])).POST(body).build();
                var answer = HttpClient.newHttpClient()
                    .send(request, HttpResponse.BodyHandlers.discarding());
                System.out.print(answer.statusCode());
            }
        }
    """)
    account = json.dumps({"username": "javiera", "password": "cuarenta y ocho"})
    command = [java, source, f"{embedded.url}/v1/accounts", account]
    assert subprocess.check_output(command, text=True) == "201"


def test_an_uptime_check_may_use_head(connection):
    connection.sendall(b"HEAD /readyz HTTP/1.1\r\nHost: cuarenta\r\n\r\n")
    assert answer_on(connection, "HEAD") == (200, b"")


def test_each_screen_is_a_page_and_any_other_address_is_a_404(embedded):
    routes = re.findall(r'^  "(/[a-z/*]*)":', (SOURCE / "js/main.js").read_text(), re.MULTILINE)
    assert set(routes) == SCREENS
    for path in (*routes, "/Tabla/"):
        assert http_get(embedded.url + path.replace("*", "abc"))[0] == 200, path
    for path in ("/nada", "/mesa", "/cuenta/abc"):
        status, page = http_get(embedded.url + path)
        assert (status, "<html" in page) == (404, True), path


def test_a_file_comes_plain_or_compressed_and_only_once_to_who_keeps_it(embedded):
    def ask(method="GET", name="js/connection.js", **headers):
        with closing(HTTPConnection(LOOPBACK, embedded.port, timeout=60)) as asking:
            named = {key.replace("_", "-"): text for key, text in headers.items()}
            asking.request(method, f"/static/{name}", headers=named)
            answer = asking.getresponse()
            return answer.status, answer.headers, answer.read()

    content = (WEB / "js/connection.js").read_bytes()
    status, headers, body = ask()
    assert (status, headers.get_content_type(), body) == (200, "text/javascript", content)
    assert gzip.decompress(ask(accept_encoding="br, gzip")[2]) == content
    assert ask("HEAD")[1]["content-length"] == str(len(content))
    assert ask(if_none_match=headers["etag"])[::2] == (304, b"")
    assert ask(name="docs.js", if_none_match=headers["etag"])[0] == 200
    assert (ask("POST")[0], ask(name="index.html")[0], ask(name="js")[0]) == (405, 404, 404)


def test_only_what_has_a_hash_in_its_name_is_kept_for_good(embedded):
    def kept(path):
        with closing(HTTPConnection(LOOPBACK, embedded.port, timeout=60)) as asking:
            asking.request("HEAD", path)
            answer = asking.getresponse()
            return answer.status, answer.headers["cache-control"]

    assets = re.findall(r'"(/static/assets/.*?)"', http_get(embedded.url)[1])
    assert len(assets) == 5
    for path in (*assets, *(f"{path}.map" for path in assets if not path.endswith(".woff2"))):
        assert kept(path) == (200, "public, max-age=31536000, immutable"), path
    for path in ("/", "/tabla", "/service-worker.js", "/static/js/connection.js"):
        assert kept(path) == (200, "no-cache"), path
    for path in ("/static/assets/main-AAAAAAAA.js", "/static/art/nobody.svg", "/nada"):
        assert kept(path) == (404, "no-store"), path


def test_a_chat_gets_a_preview_of_an_invite_and_the_host_header_stays_text(embedded, connection):
    page = http_get(f"{embedded.url}/invitacion/abc")[1]
    preview = dict(re.findall(r'property="og:([\w:]+)" content="(.*?)"', page))
    assert preview["title"] == "Te invitan a jugar Cuarenta"
    assert preview["image"] == f"{embedded.url}/static/art/preview.png"
    connection.sendall(b"GET /static/art/preview.png HTTP/1.1\r\nHost: cuarenta\r\n\r\n")
    assert Image.open(BytesIO(answer_on(connection)[1])).size == (1200, 630)
    connection.sendall(b'GET / HTTP/1.1\r\nHost: a"><b>\r\n\r\n')
    status, page = answer_on(connection, "GET")
    assert (status, b"<b>" in page) == (200, False)


@pytest.mark.parametrize(
    "url",
    [
        "club.example",
        "https://club.example/?a=1",
        "https://a:b@club.example",
        "http://club.example/a b",
        "http://club.example/../a",
        *(f"http://club.example{screen.rstrip('*')}" for screen in sorted(SCREENS - {"/"})),
    ],
)
def test_a_public_address_that_would_not_work_is_refused(url):
    with pytest.raises(ValueError, match=r"expected an address|choose another path"):
        GatewaySettings(secret="s" * 32, public_url=url)
