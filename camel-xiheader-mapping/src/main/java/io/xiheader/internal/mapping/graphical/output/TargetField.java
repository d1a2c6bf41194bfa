// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.output;

import io.xiheader.internal.mapping.graphical.queue.QueuePlan;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An element, an attribute or a variable that a run may make.
 *
 * @param id counts the mapping's fields from 0
 * @param name as it is written, with its prefix
 * @param declarations the {@code xmlns} attributes that the element carries
 * @param queue null for a mandatory structure without a mapping
 * @param children variables, then attributes, then elements
 */
public record TargetField(
        int id,
        String path,
        String name,
        Form form,
        int min,
        int max,
        Map<String, String> declarations,
        @Nullable QueuePlan queue,
        List<TargetField> children) {

    /** What is written for one of the field's values. */
    public enum Form {
        VARIABLE,
        ATTRIBUTE,
        TEXT,
        /** An element with elements in it; the value is not written. */
        PARENT
    }
}
