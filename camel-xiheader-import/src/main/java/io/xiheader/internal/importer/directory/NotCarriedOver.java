// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.directory;

/** A part of an export that has no counterpart here. The message becomes a todo, so it holds no secret. */
public final class NotCarriedOver extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    public NotCarriedOver(String todo) {
        super(todo);
    }
}
