// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.starter;

/** A mistake in the application's set-up, and what to do about it. */
final class SetupException extends IllegalStateException {
    private static final long serialVersionUID = 1L;

    private final String action;

    SetupException(String description, String action) {
        super(description);
        this.action = action;
    }

    String action() {
        return action;
    }
}
