"""The API's OpenAPI document, for a program and for a person."""

from fastapi import APIRouter
from fastapi.responses import JSONResponse, Response

from letopis.web.api.openapi import document
from letopis.web.failures import CODES
from letopis.web.visit import Visiting

router = APIRouter()


@router.get("/openapi.json")
def openapi(visit: Visiting) -> Response:
    return JSONResponse(document(visit.settings, visit.say))


@router.get("/docs")
def docs(visit: Visiting) -> Response:
    return visit.page("app/docs.html", api=document(visit.settings, visit.say), codes=CODES)
