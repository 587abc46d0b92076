"""For a package of tests that share one server and its logins, which take longer to make than most tests."""

import json

from tests.server import Server


def serve(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("shared") / "data") as server:
        yield server
    assert "Traceback" not in server.output, server.output


def cookies_for(server, names):
    """Each new player's session cookie, as a browser's context takes it."""
    code = (
        "import json; from tests.live.tables import session_cookie;"
        f"print(json.dumps({{name: session_cookie(User.objects.create_user(name)) for name in {names}}}))"
    )
    pairs = {name: cookie.split("=") for name, cookie in json.loads(server.python(code)).items()}
    return {name: {"name": key, "value": value, "url": server.url} for name, (key, value) in pairs.items()}
