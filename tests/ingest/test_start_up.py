"""A line log does not pay for what only other formats use."""

import subprocess
import sys


def test_a_chat_log_without_dice_loads_neither_the_roll_finder_nor_an_html_parser() -> None:
    program = (
        "import sys, letopis\n"
        "letopis.audit('[18:00] Рута: /try бьёт Ждана мечом. Успех\\n[18:01] Ждан: /do Осталось 2 ХП'.encode())\n"
        "print(sorted({'ingest.rolls.finding', 'bs4', 'lxml'} & set(sys.modules)))"
    )
    done = subprocess.run([sys.executable, "-X", "utf8", "-"], input=program.encode(), capture_output=True, check=True)
    assert done.stdout.strip() == b"[]"
