from contextlib import closing

import pypdfium2

from tdapp.reports.document import Column, Document, Table
from tests.reports.test_pdf import pdf


def test_a_chinese_name_in_bold_has_more_ink():
    def ink(bold_rows):
        table = Table((Column("Name"),), (("欧阳娜娜" * 5,),), bold_rows=frozenset(bold_rows))
        with closing(pypdfium2.PdfDocument(pdf(Document("", "", (table,))))) as pages:
            return (255 - pages[0].render(2, grayscale=True).to_numpy().astype(int)).sum()

    assert ink({0}) > 1.1 * ink(())
