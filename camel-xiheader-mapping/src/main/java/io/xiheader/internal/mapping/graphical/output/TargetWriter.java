// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.output;

import com.ctc.wstx.api.WstxOutputProperties;
import com.ctc.wstx.stax.WstxOutputFactory;
import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.graphical.output.TargetField.Form;
import io.xiheader.internal.mapping.graphical.queue.Entries;
import io.xiheader.internal.mapping.graphical.queue.FlatCursor;
import io.xiheader.internal.mapping.graphical.queue.OpenCase;
import io.xiheader.internal.mapping.graphical.queue.QueueCursor;
import io.xiheader.internal.mapping.graphical.queue.QueueDisplay;
import io.xiheader.internal.mapping.graphical.queue.QueueFailure;
import io.xiheader.internal.mapping.graphical.queue.QueuePlan;
import io.xiheader.internal.mapping.graphical.queue.QueueRun;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.codehaus.stax2.XMLStreamProperties;
import org.jspecify.annotations.Nullable;

/**
 * Writes the target document of one run as it is computed. Each entry of a field's queue takes the next context of each
 * of its children, whether or not it makes a node.
 */
public final class TargetWriter {
    private static final XMLOutputFactory WRITERS = new WstxOutputFactory();

    static {
        // Prefixes and their declarations are settled at loading.
        WRITERS.setProperty(XMLStreamProperties.XSP_NAMESPACE_AWARE, false);
        WRITERS.setProperty(WstxOutputProperties.P_USE_DOUBLE_QUOTES_IN_XML_DECL, true);
    }

    private final QueueRun run;
    private final String emptyParent;
    private final XMLStreamWriter xml;
    private final @Nullable QueueCursor[] cursors;

    /** For each field, an open case that it has passed with no reading chosen. That is harmless until a value follows. */
    private final @Nullable OpenCase[] met;
    /** The same once a value has followed. If the field's contexts then run out, the run fails and asks for a reading. */
    private final @Nullable OpenCase[] doubt;

    /** The fields that had values for a place where their parent had none. */
    private final boolean[] outOfStep;

    /** The fields whose queues have had an entry. */
    private final boolean[] begun;

    /** The open elements, and which of its kind each is. */
    private final List<TargetField> open = new ArrayList<>();

    private final int[] number;

    private TargetWriter(int fields, QueueRun run, XMLStreamWriter xml) {
        this.run = run;
        this.emptyParent = !run.reading(OpenCase.EMPTY_PARENT).isEmpty()
                ? run.reading(OpenCase.EMPTY_PARENT)
                : switch (run.reading(OpenCase.MISSING_CONTEXT)) {
                    case "empty" -> "consume";
                    case "skip" -> "keep";
                    default -> "";
                };
        this.met = new OpenCase[fields];
        this.doubt = new OpenCase[fields];
        this.xml = xml;
        this.cursors = new QueueCursor[fields];
        this.outOfStep = new boolean[fields];
        this.begun = new boolean[fields];
        this.number = new int[fields];
    }

    /** Writes a document in UTF-8. The tree under its root has this many {@code fields}. */
    public static void write(TargetField root, int fields, QueueRun run, OutputStream output) throws IOException {
        try {
            XMLStreamWriter xml = WRITERS.createXMLStreamWriter(output, "UTF-8");
            xml.writeStartDocument("UTF-8", "1.0");
            TargetWriter writer = new TargetWriter(fields, run, xml);
            writer.field(root);
            writer.checkVariables(root);
            xml.close(); // leaves the stream open
        } catch (XMLStreamException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
        }
    }

    private void field(TargetField field) throws XMLStreamException {
        QueuePlan queue = field.queue();
        number[field.id()] = 0;
        try {
            if (queue == null) {
                for (int i = 0; i < field.min(); i++) {
                    node(field, "");
                }
            } else if (field.form() == Form.VARIABLE) {
                variable(field, queue);
            } else {
                nodes(field, queue);
            }
        } catch (QueueFailure failure) {
            throw failed(field, failure);
        }
    }

    private void variable(TargetField field, QueuePlan queue) {
        QueueCursor cursor = cursor(field, queue);
        boolean set = nextContext(field, cursor) && cursor.advance();
        VariableSlot.set(queue, run, set ? cursor.value() : Entries.SUPPRESS);
        if (set && run.reading(OpenCase.VARIABLE).isEmpty() && cursor.advance()) {
            throw OpenCase.VARIABLE.failure("the variable has several values in one context");
        }
    }

    /** Values that are left over would have reached the readers of a variable that is a whole queue. */
    private void checkVariables(TargetField field) {
        QueuePlan queue = field.queue();
        QueueCursor cursor = cursors[field.id()];
        if (field.form() == Form.VARIABLE
                && cursor != null
                && queue != null
                && queue.isFinite()
                && run.reading(OpenCase.VARIABLE).isEmpty()) {
            try {
                while (cursor.nextContext()) {
                    if (cursor.advance()) {
                        throw OpenCase.VARIABLE.failure("the variable has more contexts than its parent has values");
                    }
                }
            } catch (QueueFailure failure) {
                throw failed(field, failure);
            }
        }
        field.children().forEach(this::checkVariables);
    }

    private void nodes(TargetField field, QueuePlan queue) throws XMLStreamException {
        QueueCursor cursor = cursor(field, queue);
        int id = field.id();
        if (queue.isGenerated()) {
            for (int i = Math.max(1, field.min()); i > 0; i--) {
                cursor.nextContext();
                cursor.advance();
                node(field, cursor.value());
            }
        } else if (nextContext(field, cursor)) {
            boolean empty = true;
            while ((number[id] < field.max() || !field.children().isEmpty()) && cursor.advance()) {
                empty = false;
                doubt[id] = met[id];
                node(field, number[id] < field.max() ? cursor.value() : Entries.SUPPRESS);
            }
            if (empty) {
                passChildren(field);
            }
        } else if (field.min() > 0 && queue.label().equals(FlatCursor.REMOVE_CONTEXTS)) {
            while (cursor.advance()) {
                begun[id] = true;
            }
            for (int i = 0; begun[id] && i < field.min(); i++) {
                node(field, cursor.value());
            }
        }
        if (number[id] < field.min()) {
            throw new QueueFailure("it must occur at least " + (field.min() == 1 ? "once" : field.min() + " times")
                    + ", but its queue has " + (number[id] == 0 ? "no value" : "only " + number[id])
                    + " for this place");
        }
    }

    private boolean nextContext(TargetField field, QueueCursor cursor) {
        boolean gap = cursor.gapAhead();
        boolean more = cursor.nextContext();
        int id = field.id();
        if (outOfStep[id] || (!more && doubt[id] == OpenCase.EMPTY_PARENT)) {
            throw OpenCase.EMPTY_PARENT.failure(
                    "its queue has a context for an earlier place where its parent had no value");
        }
        if (!more && doubt[id] == OpenCase.MISSING_CONTEXT) {
            throw OpenCase.MISSING_CONTEXT.failure(
                    "its context element is missing in an earlier place, so that later values moved up");
        }
        if (more && gap) {
            met[id] = OpenCase.MISSING_CONTEXT;
        }
        return more;
    }

    private void node(TargetField field, String value) throws XMLStreamException {
        begun[field.id()] = true;
        if (value.equals(Entries.SUPPRESS)) {
            skipChildren(field);
            return;
        }
        boolean nil = value.equals(Entries.NIL);
        if (field.form() == Form.ATTRIBUTE) {
            xml.writeAttribute(field.name(), nil ? "" : checked(value));
            number[field.id()]++;
            return;
        }
        String text = field.form() == Form.TEXT && !nil ? checked(value) : "";
        number[field.id()]++;
        open.add(field);
        xml.writeStartElement(field.name());
        if (!field.declarations().isEmpty()) {
            for (Map.Entry<String, String> declaration : field.declarations().entrySet()) {
                xml.writeAttribute(declaration.getKey(), declaration.getValue());
            }
        }
        if (nil) {
            if (!field.declarations().containsKey("xmlns:xsi")) {
                xml.writeAttribute("xmlns:xsi", XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI);
            }
            xml.writeAttribute("xsi:nil", "true");
        }
        List<TargetField> children = field.children();
        for (int i = 0; i < children.size(); i++) {
            TargetField child = children.get(i);
            if (nil && child.form() != Form.ATTRIBUTE && child.form() != Form.VARIABLE) {
                skip(child);
            } else {
                field(child);
            }
        }
        if (!text.isEmpty()) {
            xml.writeCharacters(text);
        }
        xml.writeEndElement();
        open.remove(open.size() - 1);
    }

    /** A user function can give any character, and {@code substring} can cut one in two. */
    private static String checked(String value) {
        for (int i = 0; i < value.length(); i++) {
            char c = value.charAt(i);
            if (c >= ' ' && c < Character.MIN_SURROGATE) {
                continue;
            }
            if (Character.isSupplementaryCodePoint(value.codePointAt(i))) {
                i++;
            } else if (c < ' ' ? c != '\t' && c != '\n' && c != '\r' : Character.isSurrogate(c) || c > 0xFFFD) {
                throw new QueueFailure(
                        "its value holds the character U+%04X, which XML cannot hold".formatted((int) c));
            }
        }
        return value;
    }

    /** For an entry that makes no node. */
    private void skipChildren(TargetField field) {
        field.children().forEach(this::skip);
    }

    /** Uses up one context of a field, without computing its values. */
    private void skip(TargetField field) {
        QueuePlan queue = field.queue();
        if (queue == null || !queue.isFinite()) {
            for (int i = Math.max(1, field.min()); i > 0; i--) {
                skipChildren(field);
            }
            return;
        }
        try {
            QueueCursor cursor = cursor(field, queue);
            if (cursor.gapAhead()) {
                cursor.passGap();
                passChildren(field);
            } else if (cursor.nextContext() && !field.children().isEmpty()) {
                if (!cursor.advance()) {
                    passChildren(field);
                    return;
                }
                do {
                    skipChildren(field);
                } while (cursor.advance());
            }
        } catch (QueueFailure failure) {
            throw failed(field, failure);
        }
    }

    /** For a context without entries. Below it, the fields whose source is missing there too stay in step. */
    private void passChildren(TargetField field) {
        if (emptyParent.equals("consume")) {
            skipChildren(field);
        } else if (emptyParent.isEmpty()) {
            field.children().forEach(this::pass);
        }
    }

    private void pass(TargetField field) {
        QueuePlan queue = field.queue();
        try {
            if (queue != null && queue.isFinite()) {
                QueueCursor cursor = cursor(field, queue);
                if (cursor.gapAhead()) {
                    cursor.passGap();
                } else if (cursor.nextContext()) {
                    outOfStep[field.id()] |= cursor.advance();
                    met[field.id()] = OpenCase.EMPTY_PARENT;
                }
            }
        } catch (QueueFailure failure) {
            throw failed(field, failure);
        }
        passChildren(field);
    }

    private QueueCursor cursor(TargetField field, QueuePlan queue) {
        QueueCursor cursor = cursors[field.id()];
        if (cursor == null) {
            cursor = queue.open(run);
            cursors[field.id()] = cursor;
        }
        return cursor;
    }

    private MappingException failed(TargetField field, QueueFailure failure) {
        StringBuilder text = new StringBuilder("The target field ").append(field.path());
        if (open.stream().anyMatch(each -> number[each.id()] > 1)) {
            text.append(open.stream()
                    .map(each -> each.name() + (each.max() > 1 ? "[" + number[each.id()] + "]" : ""))
                    .collect(Collectors.joining("/", " in /", "")));
        }
        QueuePlan origin = failure.origin().orElse(null);
        List<QueuePlan> queues = origin == null
                ? Stream.ofNullable(field.queue())
                        .flatMap(queue -> Stream.concat(Stream.of(queue), queue.inputs().stream()))
                        .toList()
                : origin.inputs().isEmpty() ? List.of(origin) : origin.inputs();
        text.append(origin == null ? " fails: " : " fails at " + origin.label() + ": ")
                .append(failure.getMessage());
        String shown = QueueDisplay.of(queues, run);
        return new MappingException(text + (shown.isEmpty() ? "" : "\nInput queues:" + shown), failure.getCause());
    }
}
