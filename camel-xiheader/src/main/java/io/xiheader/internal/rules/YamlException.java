// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.rules;

/** A file that is no YAML, or is past a limit. */
public final class YamlException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    private final int line;

    YamlException(int line, String message) {
        super(message);
        this.line = line;
    }

    /** Counted from 1; 0 if there is none. */
    public int line() {
        return line;
    }
}
