// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.console.login;

import io.xiheader.internal.text.StoredErrors;

/**
 * Someone who has signed in.
 *
 * @param readsPayloads whether the documents of stored messages are shown to them
 */
public record ConsoleUser(String name, boolean admin, boolean readsPayloads) {
    /** What they may see of a text that may quote a document. */
    public String visible(String error) {
        return readsPayloads ? error : StoredErrors.withoutPayload(error);
    }
}
