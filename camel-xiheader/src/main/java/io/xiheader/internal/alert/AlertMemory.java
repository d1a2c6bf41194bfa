// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.alert;

import org.apache.camel.util.json.JsonObject;
import org.apache.camel.util.json.Jsoner;

/** What the nodes of a store remember of their alerts, as JSON. Its keys are part of the store's format. */
final class AlertMemory {
    private final JsonObject root;

    AlertMemory(String text) {
        this.root = Jsoner.deserialize(text, new JsonObject());
    }

    /** The object under this key, which can be changed. It is added if it is missing. */
    static JsonObject child(JsonObject parent, String key) {
        return (JsonObject) parent.computeIfAbsent(key, missing -> new JsonObject());
    }

    /** Whether this long has passed. A clock that was set back counts as well, so that no alert waits for it. */
    static boolean hasPassed(long millis, long since, long now) {
        return Math.abs(now - since) >= millis;
    }

    JsonObject section(String name) {
        return child(root, name);
    }

    @Override
    public String toString() {
        return root.toJson();
    }
}
