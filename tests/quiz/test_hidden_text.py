def test_folded_and_hidden_text_stays_off_the_sheet(quiz):
    hints = '<details><summary>Hint</summary>Seine</details> <span style="display: none">Louvre</span>'
    sheet = quiz(f"Q: Capital of France? {hints}\nA: Paris\n").text()
    assert "Capital of France?" in sheet
    assert not any(word in sheet for word in ("Seine", "Louvre", "Paris"))
