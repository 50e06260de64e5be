"""Files that hold a table in a format which zviz does not read, known by their first bytes."""

import zlib
from contextlib import suppress

_GZIP = b"\x1f\x8b"
_FROM_R = "In R, load it and save it with write.csv()."
_UNPACK = "Unpack it, and open the table inside."
_KNOWN = {
    (b"\xd0\xcf\x11\xe0",): "an old or password-protected Excel file. Save it as xlsx or CSV.",
    (b"PAR1",): "a Parquet file. Save it as CSV, as with pandas.read_parquet(…).to_csv(…).",
    (b"ARROW1", b"FEA1"): "a Feather file. Save it as CSV, as with pandas' to_csv().",
    (b"X\n\0\0\0",): f"an rds file from R. {_FROM_R}",
    (b"RDX2\n", b"RDX3\n"): f"an RData file from R. {_FROM_R}",
    (b"\x93NUMPY",): "a NumPy .npy file. Save the array with numpy.savetxt().",
    (b"\x80\x04\x95", b"\x80\x05\x95"): "a Python pickle. Save the table as CSV.",
    (b"$FL2", b"<stata_dta>"): "a file from SPSS or Stata. Export it there as CSV.",
    (_GZIP,): f"a gzip-compressed (.gz) file. {_UNPACK}",
    (b"\xfd7zXZ\0", b"BZh91AY", b"\x28\xb5\x2f\xfd"): f"a compressed file. {_UNPACK}",
}


def refuse_other_formats(data: bytes) -> None:
    inside = b""
    if data.startswith(_GZIP):  # as R saves its files
        with suppress(zlib.error):
            inside = zlib.decompressobj(31).decompress(data[:4096], 8)
    for starts, what in _KNOWN.items():
        if data.startswith(starts) or (what.endswith(_FROM_R) and inside.startswith(starts)):
            raise ValueError(f"This is {what}")
