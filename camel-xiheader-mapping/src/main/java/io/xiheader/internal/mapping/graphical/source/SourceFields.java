// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.source;

import io.xiheader.content.Content;
import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.graphical.model.Brick;
import io.xiheader.internal.mapping.graphical.queue.QueuePlan;
import io.xiheader.internal.mapping.graphical.queue.QueueRun;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** The source fields that a mapping reads. They are all named during loading, before the first document is read. */
public final class SourceFields {
    private final Function<String, QName> names;
    private final List<SourcePath> paths = new ArrayList<>();
    private final SourcePath document;

    /** The function gives the name that a step of a path stands for. */
    public SourceFields(Function<String, QName> names) {
        this.names = names;
        this.document = add(new QName(""), null);
    }

    private SourcePath add(QName name, @Nullable SourcePath parent) {
        SourcePath path = new SourcePath(paths.size(), name, parent);
        paths.add(path);
        return path;
    }

    /** The message of a failure is in words that follow "needs". */
    public QueuePlan plan(Brick.Source brick) {
        SourcePath field = path(brick.path());
        SourcePath parent = field.parent;
        if (parent == null) {
            throw new MappingException("a source field, which has no path");
        }
        if (!brick.context().isEmpty()
                && !brick.context().equals("/")
                && !(brick.path() + "/").startsWith(brick.context() + "/")) {
            throw new MappingException("the context " + brick.context() + ", which is no ancestor of " + brick.path());
        }
        SourcePath context = brick.context().isEmpty() ? parent : path(brick.context());
        if (brick.asXml()) {
            field.asXml = field.asXml == null ? add(field.name, parent) : field.asXml;
            field = field.asXml;
        }
        field.valued = true;
        int id = field.id;
        return new QueuePlan(brick.path(), List.of(), QueuePlan.Extent.FINITE, true, (plan, run) -> {
            FieldColumn[] columns = columns(run);
            return new SourceCursor(columns[id], columns[context.id], run);
        });
    }

    private SourcePath path(String text) {
        SourcePath path = document;
        for (String step : text.split("/", -1)) {
            if (!step.isEmpty()) {
                QName name = names.apply(step);
                Map<String, List<SourcePath>> steps = step.startsWith("@") ? path.attributes : path.elements;
                SourcePath child = SourcePath.find(steps, name.getNamespaceURI(), name.getLocalPart());
                if (child == null) {
                    child = add(name, path);
                    // The parser interns its names too, which makes comparing them quick.
                    steps.computeIfAbsent(name.getLocalPart().intern(), key -> new ArrayList<>())
                            .add(child);
                }
                path = child;
            }
        }
        return path;
    }

    /** The root elements that a document may have; none if no source field is read. */
    public List<QName> roots() {
        return document.elements.values().stream()
                .flatMap(List::stream)
                .map(path -> path.name)
                .toList();
    }

    /** Reads a document for this run's cursors. */
    public void read(Content input, QueueRun run) throws IOException {
        new SourceReader(columns(run)).read(input, document, roots());
    }

    private FieldColumn[] columns(QueueRun run) {
        return run.shared(this, FieldColumn[].class, () -> {
            FieldColumn[] columns = new FieldColumn[paths.size()];
            for (SourcePath path : paths) {
                columns[path.id] = new FieldColumn(path.parent == null ? null : columns[path.parent.id], run);
            }
            return columns;
        });
    }
}
