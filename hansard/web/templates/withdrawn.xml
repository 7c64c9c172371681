<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
<id>urn:hansard:withdrawn:{{ path|urlencode }}</id>
<title>This feed has been withdrawn</title>
<updated>1970-01-01T00:00:00Z</updated>
<author><name>{{ title or "Hansard" }}</name></author>
<link href="{{ top }}index.html"/>
</feed>
