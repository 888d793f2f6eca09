"""Twilio's error codes, as REST replies and as faults of a webhook. The wording is ours."""

from typing import Any


class ApiError(Exception):
    """A REST request that Twilio would refuse."""

    def __init__(self, code: int, message: str, status: int = 400) -> None:
        super().__init__(message)
        self.code = code
        self.status = status

    def reply(self) -> tuple[int, dict[str, Any]]:
        return self.status, {
            "code": self.code,
            "message": str(self),
            "more_info": f"https://www.twilio.com/docs/errors/{self.code}",
            "status": self.status,
        }


class WebhookError(Exception):
    """A webhook that failed, or whose TwiML Twilio would reject. `status` is 0 with no reply."""

    def __init__(self, code: int, message: str, status: int = 0) -> None:
        super().__init__(message)
        self.code = code
        self.status = status
