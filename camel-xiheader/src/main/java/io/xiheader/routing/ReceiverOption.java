// SPDX-License-Identifier: Apache-2.0
package io.xiheader.routing;

import java.nio.charset.Charset;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A setting that a receiver may have, with its key in the rules file. */
public final class ReceiverOption<T> extends Setting<T> {
    /** True for {@code drop}: an endpoint that cannot carry attachments gets the main document alone. */
    public static final ReceiverOption<Boolean> DROP_ATTACHMENTS = new ReceiverOption<>(
            "attachments", SettingValues.oneOf("keep", "drop").andThen("drop"::equals));
    /** How many stored copies are delivered at one time. */
    public static final ReceiverOption<Integer> CONCURRENCY = new ReceiverOption<>("concurrency", SettingValues::count);
    /** How long a failed delivery is tried again; zero for a single attempt. */
    public static final ReceiverOption<Duration> RETRY_FOR = new ReceiverOption<>("retryFor", SettingValues::duration);
    /** The wait after the first failure. */
    public static final ReceiverOption<Duration> RETRY_DELAY =
            new ReceiverOption<>("retryDelay", SettingValues::positive);
    /** The longest wait between two attempts. */
    public static final ReceiverOption<Duration> MAX_RETRY_DELAY =
            new ReceiverOption<>("maxRetryDelay", SettingValues::positive);
    /** How many copies may wait before new messages are refused. */
    public static final ReceiverOption<Integer> MAX_BACKLOG = new ReceiverOption<>("maxBacklog", SettingValues::count);
    /** How many synchronous calls may be open at one time. */
    public static final ReceiverOption<Integer> SYNC_CONCURRENCY =
            new ReceiverOption<>("syncConcurrency", SettingValues::count);
    /** The time limit of a synchronous call. */
    public static final ReceiverOption<Duration> SYNC_TIMEOUT =
            new ReceiverOption<>("syncTimeout", SettingValues::positive);
    /** The queue adapter's command line. */
    public static final ReceiverOption<String> ADAPTER = new ReceiverOption<>("adapter", text -> text);
    /** The wire form that the receiver gets: {@code payload}, {@code xi}, {@code hdr}, {@code jms}, {@code soap}, {@code json} or {@code idoc}. */
    public static final ReceiverOption<String> FORMAT =
            new ReceiverOption<>("format", SettingValues.oneOf("payload", "xi", "hdr", "jms", "soap", "json", "idoc"));
    /** The interface that this entry is for. Without one, the entry serves all interfaces that have none. */
    public static final ReceiverOption<String> INTERFACE = new ReceiverOption<>("interface", SettingValues::text);
    /** That interface's namespace. Without one, any will do. */
    public static final ReceiverOption<String> NAMESPACE = new ReceiverOption<>("namespace", SettingValues::text);
    /** The name of the conversion that its documents pass last. */
    public static final ReceiverOption<String> CONVERSION = new ReceiverOption<>("conversion", SettingValues::text);
    /** The encoding of the text that it gets. */
    public static final ReceiverOption<Charset> ENCODING = new ReceiverOption<>("encoding", SettingValues::encoding);
    /** The {@code SOAPAction} of its SOAP calls. */
    public static final ReceiverOption<String> SOAP_ACTION = new ReceiverOption<>("soapAction", text -> text);
    /** The root element that its JSON lacks: added on the way to XML, and dropped on the way back. */
    public static final ReceiverOption<String> JSON_ROOT = new ReceiverOption<>("jsonRoot", SettingValues::xmlName);
    /** That root's namespace. */
    public static final ReceiverOption<String> JSON_NAMESPACE =
            new ReceiverOption<>("jsonNamespace", SettingValues::text);
    /** The elements that are arrays even where they stand alone. */
    public static final ReceiverOption<List<String>> JSON_ARRAYS =
            new ReceiverOption<>("jsonArrays", Shape.LIST, SettingValues.listOf(SettingValues::text));
    /** The JSON types of elements, by their names. */
    public static final ReceiverOption<Map<String, String>> JSON_TYPES = new ReceiverOption<>(
            "jsonTypes",
            Shape.MAP,
            SettingValues.mapOf(SettingValues::text, SettingValues.oneOf("string", "integer", "decimal", "boolean")));
    /** The root element that is put around its answers. */
    public static final ReceiverOption<String> JSON_RESPONSE_ROOT =
            new ReceiverOption<>("jsonResponseRoot", SettingValues::xmlName);
    /** More headers for its HTTP requests. */
    public static final ReceiverOption<Map<String, String>> HEADERS = new ReceiverOption<>(
            "headers",
            Shape.MAP,
            SettingValues.mapOf(SettingValues.matching("[\\w!#$%&'*+.^`|~-]+", "names of HTTP headers"), text -> text));
    /** The content type of its HTTP requests. */
    public static final ReceiverOption<String> CONTENT_TYPE = new ReceiverOption<>("contentType", SettingValues::text);
    /** The SAP system that gets its IDocs. */
    public static final ReceiverOption<String> SYSTEM_ID = new ReceiverOption<>("systemId", SettingValues::systemId);
    /** That system's client. */
    public static final ReceiverOption<String> CLIENT = new ReceiverOption<>("client", SettingValues::client);
    /** The name of the files that it gets. */
    public static final ReceiverOption<String> FILE_NAME = new ReceiverOption<>("fileName", SettingValues::text);
    /** What makes that name differ from file to file, or else what becomes of a file that has it. */
    public static final ReceiverOption<String> FILE_MODE = new ReceiverOption<>(
            "fileMode",
            SettingValues.oneOf("addMessageId", "addTimeStamp", "addCounter", "create", "overwrite", "append"));
    /** The prefix and the first number of {@code addCounter}, such as {@code _001}. */
    public static final ReceiverOption<String> COUNTER = new ReceiverOption<>(
            "counter",
            SettingValues.matching("([\\w-]*[A-Za-z_-])?\\d{1,18}", "a prefix and the first number, such as _001"));

    /** Where the variables in its address, headers and file name get their values. */
    public static final ReceiverOption<Map<String, String>> VARIABLES =
            new ReceiverOption<>("variables", Shape.MAP, SettingValues.mapOf(SettingValues::text, SettingValues::text));
    /** The adapter attributes of a message that it obeys, such as {@code FileName}. */
    public static final ReceiverOption<List<String>> ATTRIBUTES =
            new ReceiverOption<>("attributes", Shape.LIST, SettingValues.listOf(SettingValues::text));

    /** The XSD or WSDL file that its documents must be valid against, after their mapping. */
    public static final ReceiverOption<String> SCHEMA = new ReceiverOption<>("schema", SettingValues::text);

    /** The names that it is shown in place of the sender's and its own. They may hold variables. */
    public static final ReceiverOption<Map<String, String>> HEADER_MAPPING = new ReceiverOption<>(
            "headerMapping",
            Shape.MAP,
            SettingValues.mapOf(
                    SettingValues.matching(
                            "(sender|receiver)(Party|Service)",
                            "senderParty, senderService, receiverParty or receiverService"),
                    SettingValues::text));

    public static final List<ReceiverOption<?>> ALL = List.of(
            INTERFACE,
            NAMESPACE,
            SCHEMA,
            HEADER_MAPPING,
            FORMAT,
            CONVERSION,
            ENCODING,
            SOAP_ACTION,
            JSON_ROOT,
            JSON_NAMESPACE,
            JSON_ARRAYS,
            JSON_TYPES,
            JSON_RESPONSE_ROOT,
            HEADERS,
            CONTENT_TYPE,
            SYSTEM_ID,
            CLIENT,
            FILE_NAME,
            FILE_MODE,
            COUNTER,
            VARIABLES,
            ATTRIBUTES,
            ADAPTER,
            DROP_ATTACHMENTS,
            CONCURRENCY,
            RETRY_FOR,
            RETRY_DELAY,
            MAX_RETRY_DELAY,
            MAX_BACKLOG,
            SYNC_CONCURRENCY,
            SYNC_TIMEOUT);

    /** The settings that hold for all interfaces of a receiver. */
    public static final List<ReceiverOption<?>> SHARED =
            List.of(CONCURRENCY, RETRY_FOR, RETRY_DELAY, MAX_RETRY_DELAY, MAX_BACKLOG, SYNC_CONCURRENCY, SYNC_TIMEOUT);

    private ReceiverOption(String key, Function<String, T> parser) {
        this(key, Shape.LINE, parser);
    }

    private ReceiverOption(String key, Shape shape, Function<String, T> parser) {
        super(key, shape, parser);
    }
}
