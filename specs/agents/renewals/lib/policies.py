"""The insurer's records."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Policy:
    number: str
    holder: str
    passcode: str


POLICIES = {
    "HOME-5521": Policy("HOME-5521", "Ines Okafor", "730519"),
    "HOME-8840": Policy("HOME-8840", "Tomas Lindqvist", "264871"),
}
