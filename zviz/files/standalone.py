"""The live board as one HTML file that needs no server."""

import json
from collections.abc import Mapping
from typing import Any

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; \
script-src 'unsafe-inline'; style-src 'unsafe-inline'">
<title>Where does the KL divergence go?</title>
<link rel="icon" href="data:,">
<style>
{styles}
:root {{ color-scheme: light dark; background: var(--paper); }}
body {{ font: 15px system-ui, sans-serif; max-width: 82em; margin: auto; padding: 0.5em 1.5em; }}
h1 {{ margin: 0.4em 0 0.1em; }}
.zv > p.zv-about {{ color: var(--muted); margin: 0.3em 0 1.2em; }}
</style>
<main class="zv">
<h1>Where does the KL divergence go?</h1>
<p class="zv-about">Learning turns the prior P into the posterior Q, and the KL divergence is the
price. Drag a slider or a handle. The address keeps your changes.</p>
<p id="message" class="zv-complaint" role="alert"></p>
<div id="board"></div>
<p class="zv-about">Made with zviz. The result is from Honavar, Keshri, Ashtekar and Liu,
<cite>PAC-Bayes Beyond Parameter Space</cite>, arXiv:2608.11465.</p>
</main>
<script id="snapshot" type="application/json">{snapshot}</script>
<script type="module">
{script}
</script>
</html>
"""


def standalone_page(snapshot: Mapping[str, Any], *, script: str, styles: str) -> bytes:
    # Without a "<", no name can end the script element that holds it.
    data = json.dumps(snapshot, ensure_ascii=False).replace("<", "\\u003c")
    return _PAGE.format(snapshot=data, script=script, styles=styles).encode()
