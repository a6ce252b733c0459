"""The OpenAPI document. Its schemas come from the very types that are decoded and encoded, its words from `api.*`."""

from typing import Any

import msgspec

from letopis.formats import FORMATS
from letopis.messages import LANGUAGES, Catalogue
from letopis.report import Report, Version
from letopis.web.api.shapes import AuditRequest, ImportRequest, ImportResult, ReportRequest, ThreadList
from letopis.web.downloads import media_type
from letopis.web.failures import CODES, Failure
from letopis.web.settings import Settings

Node = dict[str, Any]

JSON = "application/json"
_REF = "#/components/schemas/{name}"
_TEXT = {"type": "string"}
_BYTES = {"type": "string", "format": "binary"}
_ANSWERS = (Report, Version, ImportResult, ThreadList, Failure)
_LONG = ("text", "cast")  # too long for a query string, though they are taken there


def document(settings: Settings, say: Catalogue) -> Node:
    requests, answers = _schemas((AuditRequest, ImportRequest, ReportRequest), say), _answers(say)
    writer = _Writer(settings, say, requests)
    bodies = {name: requests[name] for name in ("AuditRequest", "ImportRequest")}
    whole: Node = {
        "openapi": "3.1.0",
        "info": {"title": "Letopis", "version": "1", "description": say("api.lead")},
        "paths": writer.paths(),
        "components": {"schemas": bodies | answers},
    }
    if settings.token:
        whole["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        whole["security"] = [{"token": []}]
    return whole


def _schemas(shapes: tuple[type, ...], say: Catalogue) -> Node:
    _, schemas = msgspec.json.schema_components(shapes, ref_template=_REF)
    for name, schema in schemas.items():
        schema["description"] = say(f"api.shapes.{name}")
        for field, described in schema["properties"].items():
            own = say.templates.get(f"api.fields.{name}.{field}")
            described["description"] = own or say(f"api.fields.{field}")
    return schemas


def _answers(say: Catalogue) -> Node:
    schemas = _schemas(_ANSWERS, say)
    for schema in schemas.values():
        schema["required"] = list(schema["properties"])  # a field that has a default is written all the same
    schemas["Finding"]["properties"]["evidence"]["items"] = {"anyOf": [_ref("Quote"), _ref("Version")]}
    return schemas


def _ref(name: str) -> Node:
    return {"$ref": _REF.format(name=name)}


class _Writer:
    def __init__(self, settings: Settings, say: Catalogue, requests: Node) -> None:
        self._settings, self._say, self._requests = settings, say, requests

    def paths(self) -> Node:
        report = self._answer("report", "Report")
        report["content"] |= {media_type(form): {"schema": _TEXT} for form in FORMATS if form != "json"}
        imported = {"200": self._answer("merged", "ImportResult"), "201": self._answer("new", "ImportResult")}
        stored = self._operation("report", {"200": report} | self._failures(404, 422), self._query("ReportRequest"))
        thread = {"name": "id", "in": "path", "required": True, "schema": _TEXT}
        stored["parameters"].insert(0, thread | {"description": self._say("api.fields.id")})
        return {
            "/api/audit": {"post": self._submission("audit", "AuditRequest", {"200": report})},
            "/api/threads": {
                "post": self._submission("import", "ImportRequest", imported),
                "get": self._operation("threads", {"200": self._answer("threads", "ThreadList")}, []),
            },
            "/api/threads/{id}/report": {"get": stored},
        }

    def _operation(self, name: str, responses: Node, parameters: list[Node]) -> Node:
        language = _parameter("lang", {"enum": list(LANGUAGES), "description": self._say("api.fields.lang")})
        common = self._failures(*([401] if self._settings.token else []), 403, 500, 503)
        return {
            "operationId": name,
            "summary": self._say(f"api.operations.{name}.summary"),
            "description": self._say(f"api.operations.{name}.about"),
            "parameters": [*parameters, language],
            "responses": dict(sorted((responses | common).items())),
        }

    def _submission(self, name: str, shape: str, responses: Node) -> Node:
        fields = self._requests[shape]["properties"]
        files = {"type": "array", "items": _BYTES, "description": self._say("api.fields.files")}
        body = {
            "description": self._say("api.body", megabytes=self._settings.upload_megabytes),
            "content": {
                JSON: {"schema": _ref(shape)},
                "multipart/form-data": {"schema": {"type": "object", "properties": {"files": files, **fields}}},
                "application/octet-stream": {"schema": _BYTES},
            },
        }
        return self._operation(name, responses | self._failures(413, 422), self._query(shape)) | {"requestBody": body}

    def _query(self, shape: str) -> list[Node]:
        return [_parameter(name, one) for name, one in self._requests[shape]["properties"].items() if name not in _LONG]

    def _answer(self, name: str, shape: str) -> Node:
        return {"description": self._say(f"api.answers.{name}"), "content": {JSON: {"schema": _ref(shape)}}}

    def _failures(self, *statuses: int) -> Node:
        return {str(status): self._answer(CODES[status], "Failure") for status in statuses}


def _parameter(name: str, schema: Node) -> Node:
    return {"name": name, "in": "query", "description": schema["description"], "schema": schema}
