// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.xpath;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/**
 * One streaming pass that follows all branches at once. Its memory grows with the depth of the document and not with its
 * size. Each of the lists is a stack, whose entries go when the element at their depth ends.
 */
final class StreamingPass {
    private final XMLStreamReader reader;
    private final List<Cursor> children = new ArrayList<>();
    private final List<Cursor> descendants = new ArrayList<>();
    private final List<Gate> gates = new ArrayList<>();
    private final List<Selection.Capture> captures = new ArrayList<>();
    private final List<TextWatch> textWatches = new ArrayList<>();
    private final List<Selection.Capture> textCaptures = new ArrayList<>();
    private final List<Counter> counters = new ArrayList<>();
    private boolean inText;
    private int depth;
    private long position;

    private record Cursor(PathNode.Branches branches, Findings findings, int depth) {}

    /** Holds back what is found behind each waiting predicate of an element, until the operands are known. */
    private record Gate(
            PathNode branch, Findings operands, Map<PathNode, Findings> held, Findings outside, int depth) {}

    private record TextWatch(Selection selection, Findings findings, int depth) {}

    /** Counts the children of one element that a step with a position accepts. */
    private static final class Counter {
        private final PathNode branch;
        private final int depth;
        private int count;

        Counter(PathNode branch, int depth) {
            this.branch = branch;
            this.depth = depth;
        }
    }

    StreamingPass(XMLStreamReader reader) {
        this.reader = reader;
    }

    /** Returns true at the end of the document, or false as soon as the findings are enough. */
    boolean run(PathNode root, Findings findings, BooleanSupplier enough) throws XMLStreamException {
        follow(root, findings);
        for (int event = reader.next(); event != XMLStreamConstants.END_DOCUMENT; event = reader.next()) {
            if (PayloadXml.isText(event)) {
                text();
                continue;
            }
            endText();
            if (event == XMLStreamConstants.START_ELEMENT) {
                startElement();
            } else if (event == XMLStreamConstants.END_ELEMENT) {
                endElement();
            }
            // Stop only outside open captures and predicates: they may still yield an earlier node.
            if (captures.isEmpty() && gates.isEmpty() && findings.takeChange() && enough.getAsBoolean()) {
                return false;
            }
        }
        return true;
    }

    private void startElement() {
        int parent = depth++;
        position++;
        int deep = descendants.size();
        for (int i = children.size() - 1; i >= 0 && children.get(i).depth() == parent; i--) {
            advance(children.get(i));
        }
        for (int i = 0; i < deep; i++) {
            advance(descendants.get(i));
        }
        position += reader.getAttributeCount();
    }

    private void advance(Cursor cursor) {
        List<PathNode> named = cursor.branches().named(reader.getLocalName());
        if (named != null) {
            enter(named, cursor.findings());
        }
        enter(cursor.branches().anyName, cursor.findings());
    }

    private void enter(List<PathNode> branches, Findings findings) {
        for (int i = 0; i < branches.size(); i++) {
            PathNode branch = branches.get(i);
            if (!branch.step.accepts(reader.getNamespaceURI(), reader.getLocalName())
                    || (branch.step.position() > 0 && count(branch) != branch.step.position())) {
                continue;
            }
            select(branch, findings);
            if (branch.operands != null) {
                guard(branch, branch.operands, findings);
            }
        }
    }

    private void guard(PathNode branch, PathNode operandPaths, Findings findings) {
        Findings operands = new Findings();
        select(operandPaths, operands);
        for (PathNode.Guard guard : branch.immediate) {
            if (guard.test().test(operands)) {
                select(guard.then(), findings);
            }
        }
        if (branch.waiting.isEmpty()) {
            return;
        }
        Gate gate = new Gate(branch, operands, new HashMap<>(), findings, depth);
        gates.add(gate);
        for (PathNode.Guard guard : branch.waiting) {
            if (!guard.then().isMerePresence()) {
                select(guard.then(), gate.held().computeIfAbsent(guard.then(), absent -> new Findings()));
            }
        }
    }

    private void open(Gate gate) {
        for (PathNode.Guard guard : gate.branch().waiting) {
            if (guard.test().test(gate.operands())) {
                Findings held = gate.held().get(guard.then());
                if (held == null) {
                    select(guard.then(), gate.outside());
                } else {
                    gate.outside().addAll(held);
                }
            }
        }
    }

    private int count(PathNode branch) {
        for (int i = counters.size() - 1; i >= 0 && counters.get(i).depth == depth - 1; i--) {
            if (counters.get(i).branch == branch) {
                return ++counters.get(i).count;
            }
        }
        Counter counter = new Counter(branch, depth - 1);
        counters.add(counter);
        return ++counter.count;
    }

    private void select(PathNode branch, Findings findings) {
        for (int i = 0; i < branch.selections.size(); i++) {
            Selection selection = branch.selections.get(i);
            Selection.Capture capture = selection.new Capture(position, findings, depth);
            if (selection.needsText()) {
                captures.add(capture);
            } else {
                capture.finish();
            }
        }
        for (int i = 0; i < branch.attributes.size(); i++) {
            Map.Entry<LocationStep, Selection> wanted = branch.attributes.get(i);
            for (int a = 0; a < reader.getAttributeCount(); a++) {
                if (wanted.getKey().accepts(reader.getAttributeNamespace(a), reader.getAttributeLocalName(a))) {
                    wanted.getValue().report(reader.getAttributeValue(a), position + 1 + a, findings);
                }
            }
        }
        for (int i = 0; i < branch.texts.size(); i++) {
            textWatches.add(new TextWatch(branch.texts.get(i), findings, depth));
        }
        follow(branch, findings);
    }

    private void follow(PathNode branch, Findings findings) {
        if (!branch.children.isEmpty()) {
            children.add(new Cursor(branch.children, findings, depth));
        }
        if (!branch.descendants.isEmpty()) {
            for (Cursor outer : descendants) {
                if (outer.branches() == branch.descendants && outer.findings() == findings) {
                    return;
                }
            }
            descendants.add(new Cursor(branch.descendants, findings, depth));
        }
    }

    private void text() {
        boolean watched = !textWatches.isEmpty() && last(textWatches).depth() == depth;
        if ((captures.isEmpty() && !watched) || reader.getTextLength() == 0) {
            return; // the parser skips text that nobody asks for
        }
        if (watched && !inText) {
            inText = true;
            position++;
            for (int i = textWatches.size() - 1; i >= 0 && textWatches.get(i).depth() == depth; i--) {
                TextWatch watch = textWatches.get(i);
                textCaptures.add(watch.selection().new Capture(position, watch.findings(), depth));
            }
        }
        append(captures);
        append(textCaptures);
    }

    private void append(List<Selection.Capture> open) {
        for (int i = 0; i < open.size(); i++) {
            open.get(i).append(reader.getTextCharacters(), reader.getTextStart(), reader.getTextLength());
        }
    }

    private void endText() {
        if (inText) {
            inText = false;
            textCaptures.forEach(Selection.Capture::finish);
            textCaptures.clear();
        }
    }

    private void endElement() {
        while (!captures.isEmpty() && last(captures).depth == depth) {
            pop(captures).finish();
        }
        while (!gates.isEmpty() && last(gates).depth() == depth) {
            open(pop(gates));
        }
        while (!children.isEmpty() && last(children).depth() == depth) {
            pop(children);
        }
        while (!descendants.isEmpty() && last(descendants).depth() == depth) {
            pop(descendants);
        }
        while (!textWatches.isEmpty() && last(textWatches).depth() == depth) {
            pop(textWatches);
        }
        while (!counters.isEmpty() && last(counters).depth == depth) {
            pop(counters);
        }
        depth--;
    }

    private static <T> T last(List<T> stack) {
        return stack.get(stack.size() - 1);
    }

    private static <T> T pop(List<T> stack) {
        return stack.remove(stack.size() - 1);
    }
}
