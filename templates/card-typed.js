// Reads and marks answers, for cards and the practice page. `cardwright/model` does the same in Python, and one
// table of cases tests both. Parts and answers have the JSON form of `model/answer.py`.
{% for job in ("typed", "unit", "array", "distributions", "terms", "formula", "forms", "matching", "follow-on", "reading") %}
{% include "marking-" ~ job ~ ".js" %}

{% endfor %}
{% include "marking.js" %}
