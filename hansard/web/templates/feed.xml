<?xml version="1.0" encoding="utf-8"?>
{% set publisher = site.title or address.parliament|parliament ~ " Hansard" %}
{% macro entry(id, row, title, link, text) %}
<entry>
  <id>urn:hansard:{{ id|urlencode }}</id>
  <title>{{ title }}</title>
  <updated>{{ row.date }}T00:00:00Z</updated>
  <link href="{{ link }}"/>
  <summary type="text">{{ text }}</summary>
</entry>
{% endmacro %}
<feed xmlns="http://www.w3.org/2005/Atom">
<id>urn:hansard:feed:{{ name|urlencode }}</id>
<title>{{ title }} · {{ publisher }}</title>
<updated>{{ entries[0][1].date if entries else "1970-01-01" }}T00:00:00Z</updated>
<author><name>{{ publisher }}</name></author>
{% if site.credit %}<rights>{{ site.credit }}</rights>{% endif %}
<link href="{{ page }}"/>
<link rel="self" href="{{ address.here() }}"/>
{% for kind, row in entries %}
{% if kind == "turns" %}
{{ entry(row.anchor, row, row.member ~ ": " ~ (row.subject or "before any heading"), address.said(row.sitting_id, row.anchor), row.text|truncate(600, end=" …")) }}
{% elif kind == "stages" %}
{{ entry(name ~ ":" ~ row.sitting_id ~ ":" ~ row.paragraph, row, row.stage|sentence ~ (": " ~ row.result if row.result else ""), page ~ "#stages", row.title) }}
{% else %}
{% set did = row.member ~ ", " ~ row.vote if kind == "votes" else "Division" %}
{{ entry(row.division_id ~ ":" ~ name ~ ":" ~ row.vote, row, did ~ ". " ~ what_was_put(row)|truncate(160, end=" …"), address.link("division", division_id=row.division_id), row.subject ~ ". " ~ what_was_put(row)) }}
{% endif %}
{% endfor %}
</feed>
