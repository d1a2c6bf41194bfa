// SPDX-License-Identifier: Apache-2.0
package io.xiheader.routing;

import io.xiheader.header.QualityOfService;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A setting that a sender may have, with its key in the rules file. */
public final class SenderOption<T> extends Setting<T> {
    /** The name of its channel in PI's SOAP address. */
    public static final SenderOption<String> CHANNEL = new SenderOption<>("channel", SettingValues::text);
    /** The path that it calls, in place of PI's address for its format. */
    public static final SenderOption<String> PATH = new SenderOption<>(
            "path", SettingValues.matching("/[^?#\\s]*", "a path that starts with /, without a query"));
    /** The HTTP methods that it may call with. */
    public static final SenderOption<List<String>> METHOD = new SenderOption<>(
            "method", Shape.LIST, SettingValues.listOf(SettingValues.oneOf("GET", "POST", "PUT", "PATCH", "DELETE")));
    /** The root element that its JSON lacks: added on the way to XML, and dropped on the way back. */
    public static final SenderOption<String> JSON_ROOT = new SenderOption<>("jsonRoot", SettingValues::xmlName);
    /** That root's namespace. */
    public static final SenderOption<String> JSON_NAMESPACE = new SenderOption<>("jsonNamespace", SettingValues::text);
    /** The elements that are arrays even where they stand alone. */
    public static final SenderOption<List<String>> JSON_ARRAYS =
            new SenderOption<>("jsonArrays", Shape.LIST, SettingValues.listOf(SettingValues::text));
    /** The JSON types of elements, by their names. */
    public static final SenderOption<Map<String, String>> JSON_TYPES = new SenderOption<>(
            "jsonTypes",
            Shape.MAP,
            SettingValues.mapOf(SettingValues::text, SettingValues.oneOf("string", "integer", "decimal", "boolean")));
    /** The SAP system that its IDocs come from. */
    public static final SenderOption<String> SYSTEM_ID = new SenderOption<>("systemId", SettingValues::systemId);
    /** That system's client. */
    public static final SenderOption<String> CLIENT = new SenderOption<>("client", SettingValues::client);
    /** The guarantee that its messages get. */
    public static final SenderOption<QualityOfService> QUALITY_OF_SERVICE = new SenderOption<>(
            "qualityOfService",
            SettingValues.oneOf("BestEffort", "ExactlyOnce", "ExactlyOnceInOrder")
                    .andThen(QualityOfService::parse));
    /** The queue in which its messages keep their order. */
    public static final SenderOption<String> QUEUE_ID = new SenderOption<>("queueId", SettingValues::text);
    /** The name of the conversion that makes XML of what it sends. */
    public static final SenderOption<String> CONVERSION = new SenderOption<>("conversion", SettingValues::text);
    /** The encoding of the text that it sends. */
    public static final SenderOption<Charset> ENCODING = new SenderOption<>("encoding", SettingValues::encoding);

    public static final List<SenderOption<?>> ALL = List.of(
            CHANNEL,
            PATH,
            METHOD,
            JSON_ROOT,
            JSON_NAMESPACE,
            JSON_ARRAYS,
            JSON_TYPES,
            SYSTEM_ID,
            CLIENT,
            QUALITY_OF_SERVICE,
            QUEUE_ID,
            CONVERSION,
            ENCODING);

    private SenderOption(String key, Function<String, T> parser) {
        this(key, Shape.LINE, parser);
    }

    private SenderOption(String key, Shape shape, Function<String, T> parser) {
        super(key, shape, parser);
    }
}
