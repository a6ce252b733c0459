"""An auditor of combat in role-play logs. The names here are the whole public interface."""

from letopis.api import audit
from letopis.errors import LetopisError
from letopis.report import Report

__all__ = ["LetopisError", "Report", "audit"]
