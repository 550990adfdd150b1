"""Spreadsheets and rating lists of invented players."""

import zipfile
from xml.sax.saxutils import escape

import openpyxl

TD_LIST_A = (
    "Quill, Zoe\t90001\tFull\t2.61000\t3/4/2091\tDEMO\tIL\t0.41000\t1/2/2019\r\n"
    " Quillon , José \t90002\tYouth\t-13.66602\t3/5/2018\t\tWA\t0.9\t3/5/2017\r\n"
    "Marsh, Ned\t90003\tForgn\t\t\t\t\t\t\r\n"
    "Tarn, Al, Al, III\t90004\tNon\t-1.99900\t\tLAKE\t\t\t\r\n"
)
EGD = """<html><head><title>All players</title></head><body><pre>
                 (02 Jan 2030)
 10000001  Van_Aa Zoe                            NL  Utre    2d   --   2210    12  T291201A
 10000002  Muellerin Juergen                     DE  K      12k  11k    951     3  T291101B
 10000003  Solo                                  FR  xxxx   30k   --   -850     1  E290101
 10000004  Anonymous Player                      FR  xxxx   20k   --    100     1  E290101
 10000005  Lefèvre Anne_Marie                    FR  75Op    3p   --   2750   101  T291201A
</pre>Page 1</body></html>
"""
FFG = """#Echelle au 02/01/2030 07:00:00
VAN_AA Zoé                              160 L 3000001 75Xx FR
D'ORVAL Jean-Noël                     -1549 - 01A0002 38Gr FR
NOVICE Paul                           -9999 e ------- xxxx BE
"""


def saved(path, text, encoding="utf-8"):
    path.write_bytes(text.encode(encoding))
    return path


def xlsx(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def ods_row(*cells, times=1):
    """It ends in empty cells out to the sheet's edge, as LibreOffice writes them."""
    written = (
        f'<table:table-cell office:value-type="string"><text:p>{escape(cell)}</text:p></table:table-cell>'
        if isinstance(cell, str)
        else f'<table:table-cell office:value-type="float" office:value="{cell}"/>'
        for cell in cells
    )
    rest = f'<table:table-cell table:number-columns-repeated="{16384 - len(cells)}"/>'
    return f'<table:table-row table:number-rows-repeated="{times}">{"".join(written)}{rest}</table:table-row>'


def ods(path, *rows, prologue=""):
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"{prologue}<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Entries">{"".join(rows)}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return path
