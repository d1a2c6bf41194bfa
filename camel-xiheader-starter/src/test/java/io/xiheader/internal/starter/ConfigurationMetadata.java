// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.starter;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.xiheader.component.XiHeaderComponent;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.apache.camel.util.StringHelper;
import org.apache.camel.util.json.JsonArray;
import org.apache.camel.util.json.JsonObject;
import org.apache.camel.util.json.Jsoner;

/** A step of the build: writes the metadata for IDEs, from the component's own and the starter's additions. */
public final class ConfigurationMetadata {
    /** Options that only hold other options. */
    private static final Set<String> GROUPS = Set.of("http", "adapters", "queue", "store");

    private ConfigurationMetadata() {}

    public static void main(String[] args) throws Exception {
        Path folder = Path.of(args[0]);
        JsonObject metadata = parse(Files.readString(folder.resolve("additional-spring-configuration-metadata.json")));
        JsonArray properties = metadata.getCollection("properties");
        try (InputStream in =
                XiHeaderComponent.class.getResourceAsStream("/META-INF/io/xiheader/component/xiheader.json")) {
            JsonObject options = parse(new String(in.readAllBytes(), UTF_8)).getMap("componentProperties");
            options.keySet().removeAll(GROUPS);
            options.forEach((name, option) -> properties.add(property(name, (JsonObject) option)));
        }
        Files.writeString(folder.resolve("spring-configuration-metadata.json"), Jsoner.prettyPrint(metadata.toJson()));
    }

    private static JsonObject property(String name, JsonObject option) {
        JsonObject property = new JsonObject();
        property.put("name", "camel.component.xiheader." + StringHelper.camelCaseToDash(name));
        property.put(
                "type",
                switch (option.getString("type")) {
                    case "boolean" -> "java.lang.Boolean";
                    case "integer" -> "java.lang.Long";
                    case "duration" -> "java.time.Duration";
                    default -> "java.lang.String"; // for an object, the name of a bean
                });
        property.put("description", option.getString("description"));
        if (option.containsKey("defaultValue")) {
            property.put("defaultValue", option.get("defaultValue"));
        }
        return property;
    }

    private static JsonObject parse(String json) throws Exception {
        return (JsonObject) Jsoner.deserialize(json);
    }
}
