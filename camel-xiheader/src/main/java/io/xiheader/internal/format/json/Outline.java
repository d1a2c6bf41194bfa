// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.json;

import io.xiheader.internal.format.xml.XmlStreams;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** What must be known about an element before its JSON begins. Elements go by their number in the document, from 0. */
final class Outline {
    final BitSet hasChildren = new BitSet();

    /** The next sibling has the same name. */
    final BitSet repeats = new BitSet();

    /** Children of one name have others between them. */
    final BitSet interleaves = new BitSet();

    private int count;

    private Outline() {}

    static Outline of(XMLStreamReader in) throws XMLStreamException {
        Outline outline = new Outline();
        outline.element(in);
        XmlStreams.finish(in);
        return outline;
    }

    private void element(XMLStreamReader in) throws XMLStreamException {
        int number = count++;
        Set<String> names = new HashSet<>(0);
        String previousName = "";
        int previous = 0;
        while (XmlStreams.nextChild(in)) {
            hasChildren.set(number);
            if (in.getLocalName().equals(previousName)) {
                repeats.set(previous);
            } else if (!names.add(in.getLocalName())) {
                interleaves.set(number);
            }
            previousName = in.getLocalName();
            previous = count;
            element(in);
        }
    }
}
