import framekit
from framekit.testing import check_backend

TEXT = "“We are closed,” said Ada."


def test_the_backend_conforms():
    check_backend("quotes", texts=[TEXT])


def test_a_quotation_has_its_speaker():
    [statement] = framekit.parse(TEXT, backend="quotes").frames
    assert [argument.text for argument in statement.arguments] == ["We are closed", "Ada"]
