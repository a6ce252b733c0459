import re
import shlex
import shutil
import subprocess

import pytest
from fastapi.openapi.models import OpenAPI

from letopis.cast_file import RULEBOOKS
from letopis.examples import example
from letopis.web.api.routes import router
from tests.letopis.conftest import DUEL

TOKEN = "a-token-for-this-test"
TYPES = {"string": str, "integer": int, "boolean": bool, "null": type(None), "array": list, "object": dict}


def fits(value, schema, shapes):
    """Stricter than JSON Schema: a field that is not described does not fit."""
    if "$ref" in schema:
        return fits(value, shapes[schema["$ref"].rpartition("/")[2]], shapes)
    if "anyOf" in schema:
        return any(fits(value, one, shapes) for one in schema["anyOf"])
    if "enum" in schema:
        return value in schema["enum"]
    if type(value) is not TYPES[schema["type"]]:
        return False
    if isinstance(value, dict):
        fields = schema["properties"]
        return list(value) == schema["required"] and all(fits(value[key], fields[key], shapes) for key in value)
    return not isinstance(value, list) or all(fits(one, schema["items"], shapes) for one in value)


def test_the_document_is_openapi_and_names_every_route(site):
    api = site.get("/openapi.json").json()
    OpenAPI.model_validate(api)
    described = {(path, method.upper()) for path, methods in api["paths"].items() for method in methods}
    assert described == {(re.sub("{.*}", "{id}", one.path), *one.methods) for one in router.routes}
    assert "security" not in api


@pytest.mark.parametrize("rules", RULEBOOKS)
def test_real_answers_fit_their_schemas(site, rules):
    api, log = site.get("/openapi.json").json(), example(rules, "en").read_bytes()
    imported = site.post("/api/threads", content=log)
    thread = imported.json()["id"]
    site.press(site.page(f"/threads/{thread}").select_one("[value=dismiss]"))
    for path, answer in [
        ("/api/threads", imported),
        ("/api/threads", site.get("/api/threads")),
        ("/api/audit", site.post("/api/audit", content=log)),
        ("/api/audit", site.post("/api/audit")),
        ("/api/threads/{id}/report", site.get(f"/api/threads/{thread}/report")),
        ("/api/threads/{id}/report", site.get("/api/threads/none/report")),
    ]:
        described = api["paths"][path][answer.request.method.lower()]["responses"][str(answer.status_code)]
        assert fits(answer.json(), described["content"]["application/json"]["schema"], api["components"]["schemas"])


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_page_links_each_shape_and_loads_nothing(site, language):
    page = site.page("/docs", lang=language)
    assert {link["href"][1:] for link in page.select("a[href^='#']")} <= {one["id"] for one in page.select("[id]")}
    assert "hp_changes" in page.select_one("#Fight").text
    assert not page.select("[src], link[rel=stylesheet]")


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl")
def test_the_pages_curl_lines_work_behind_a_token(serve, tmp_path):
    site = serve(token=TOKEN)
    assert site.get("/api/threads").json()["error"] == "unauthorized"
    site.headers["Authorization"] = f"Bearer {TOKEN}"
    assert site.get("/openapi.json").json()["security"] == [{"token": []}]
    (tmp_path / "log.txt").write_text(DUEL, encoding="utf-8")
    thread = site.post("/api/threads", content=DUEL).json()["id"]
    lines = [box.text.replace("TOKEN", TOKEN).replace("ID", thread) for box in site.page("/docs").select("textarea")]
    for line, field in zip(lines, (b"combatants", b"changed", b"imported", b"combatants"), strict=True):
        words = [*shlex.split(line), "--noproxy", "*", "--fail"]
        assert field in subprocess.run(words, cwd=tmp_path, capture_output=True, check=True).stdout
