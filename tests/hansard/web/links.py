"""Following every link of a published copy."""

from urllib.parse import unquote, urldefrag, urljoin, urlsplit

import lxml.etree
import lxml.html


def follow_all(start, fetch):
    """Every address that the first leads to. `fetch` raises for one that is not there, and so does a missing anchor."""
    top = start.rpartition("/")[0] + "/"
    waiting, anchors, wanted = [start], {start: set()}, set()
    for address in waiting:
        content = fetch(address)
        if not address.endswith((".html", ".xml")):
            continue
        page = lxml.html.fromstring(content) if address.endswith(".html") else lxml.etree.fromstring(content)
        anchors[address] = set(page.xpath("//@id"))
        for link in set(page.xpath("//*[not(@rel='noreferrer')]/@href | //@src | //@action")):
            assert link and not urlsplit(link).scheme and not link.startswith("/"), (address, link)
            place, anchor = urldefrag(urljoin(address, link))
            assert place.startswith(top), (address, link)
            if place not in anchors:
                anchors[place] = set()
                waiting.append(place)
            if anchor:
                wanted.add((place, unquote(anchor), address))
    assert [one for one in wanted if one[1] not in anchors[one[0]]][:5] == []
    return {address.removeprefix(top) for address in waiting}
