"""The JSON API under `/api/`, and the OpenAPI document that describes it."""
