import pytest

from chat.delivery.rendering import markdown, parts_html


@pytest.mark.parametrize(
    "reply",
    [
        "<script>alert(1)</script>",
        '<img src="https://example.com/x.png">',
        "![x](https://example.com/x.png)",
        '<span hx-get="/account/delete/" class="verified">x</span>',
        "[x](javascript:alert(1))",
        "[x](https://example.com/)",
        "[x](//example.com/)",
        "\ue001forged mark\ue00f",
    ],
)
def test_a_reply_can_neither_load_run_nor_link_away(reply):
    html = parts_html([{"text": reply}])
    for live in ("<script", "<img", "<span", "href="):
        assert live not in html


def test_an_entity_cannot_spell_a_word_that_the_gate_never_saw():
    assert "&amp;#101;" in markdown("Your Moon is in L&#101;o")


def test_markdown_and_a_helpline_link_are_rendered():
    html = markdown("**Call** [14416](tel:14416)\n\n1. one\n\n2. two")
    assert '<strong>Call</strong> <a href="tel:14416">' in html
    assert html.count("<ol") == 1


def test_a_verified_placement_is_marked_with_its_sign():
    marks = [{"start": 13, "end": 19, "sign": 12}]
    html = parts_html([{"text": "Look. "}, {"text": "Moon is in **Pisces**.", "marks": marks}])
    assert 'data-sign="12">Pisces</span></strong>' in html
