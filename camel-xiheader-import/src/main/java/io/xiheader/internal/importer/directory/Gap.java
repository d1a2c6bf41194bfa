// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.directory;

/** What an import leaves to its user, each with the next step. */
public enum Gap {
    NO_KEY(
            true,
            "Configurations that lack their key",
            "The export holds only the body. Write the sender and the interface into the entry's match."),
    CONFLICT(
            true,
            "Keys that conflict",
            "PI's choice between them is not known. Write the right rules in place of the todo."),
    NO_CHANNEL(
            true,
            "Channels that the export lacks",
            "Export them and import again. Or give a receiver's placeholder its endpoint, and a sender its entry under"
                    + " senders; one that speaks the XI protocol needs none."),
    SETTING(
            true,
            "Adapters, modules and settings that are not carried over",
            "Rebuild each, or decide that you can do without it. Then remove its todo."),
    BROKEN_MAPPING(
            true,
            "Mappings that cannot run yet",
            "Export what they lack and import again. Or mend the files under mappings, try them with 'xiheader map', and"
                    + " write mapping: in place of the todo."),
    MAPPING(
            true,
            "Operation mappings",
            "Export each from the Enterprise Services Repository, and import with --out. Or give its placeholder a Camel endpoint."
                    + " A synchronous interface needs responseMapping and faultMapping too, or else delete those."),
    HEADER_MAPPING(
            true,
            "Header mappings",
            "Give the placeholder a route that sets these CamelXi headers, after the operation mapping if there is one."),
    SPLIT(
            true,
            "Mappings that split a message",
            "A mapping here makes one copy. Give each interface its own mapping and condition, or send the message to a"
                    + " route that splits it. Then remove the todo."),
    SAME_INTERFACE(
            true,
            "Several mappings to one interface",
            "PI sends a message for each. Here a receiver gets one copy of an interface, so a message that meets both"
                    + " rules is refused. Make their conditions exclusive, or add a second receiver."),
    EXTENDED(
            true,
            "Extended receiver determinations",
            "Give the placeholder an endpoint that returns the Receivers document; an XSLT from PI will do."),
    OPERATION(
            true,
            "Rules tied to an operation",
            "In place of the todo, test the root element of that operation's payload: {xpath: /p:Root, exists: true}."),
    CONDITION(
            true,
            "Conditions that cannot be carried over",
            "Write each in place of its todo. The XPath of a context object stands in the Enterprise Services Repository."),
    MISSING(
            true,
            "Parts that the export lacks, or that are not understood",
            "Export them with the Directory API and import again, or write them in place of the todo."),

    IDOC(
            false,
            "IDoc channels",
            "IDocs travel as IDoc-XML over HTTP here. Change each SAP system's tRFC port to an XML-HTTP port."),
    FOLDER(
            false,
            "Folders of PI's server",
            "Make each reachable under this path, or change its endpoint. Stop PI's channel before you run."),
    IN_PLACE(
            false,
            "Channels that leave their files in place",
            "So does the source here. It sends each version of a file once, and not at every poll."),
    OWN_PATH(
            false,
            "REST channels that several configurations share",
            "The export does not tell which call is for which interface, so each has a path of its own. Give it to its callers."),
    LOGINS(false, "Configurations with assigned users", "Put each user into the file of --logins."),
    HTTPS(false, "Channels that demand HTTPS", "Run with --keystore, and with --truststore for client certificates."),
    QUERY_STRING(
            false,
            "SOAP receivers that get the header in their query",
            "They get MessageId. If one needs more fields, or PI's QueueId, add them to its endpoint."),
    FORMULA(false, "Value mappings that a spreadsheet would take for formulas", "Open values.csv only as text."),
    UNUSED_MAPPING(
            false, "Mappings that no configuration uses", "Check that no export is missing. 'xiheader map' runs them."),
    WILDCARD_LEFT_OUT(
            false,
            "Configurations with a wildcard that --only left out",
            "If one also serves what you selected, import without --only."),
    UNREAD_OBJECTS(
            false,
            "Objects that were not read",
            "If they are determinations, receiver rules or parties, export them with the Directory API and import again."),
    SKIPPED_FILE(false, "Files that were skipped", "If one should have been an export, save it again."),
    LOG_MESSAGES(
            false,
            "Exports in which PI reported trouble",
            "Read their LogMessageCollection: some objects may be missing."),
    RECEIVERS_DOCUMENT(
            false,
            "Receivers documents",
            "Each is the result of an extended determination, and holds no rules. Only its receivers were imported."),
    NO_INTERFACES(
            false,
            "Receivers without an interface determination",
            "They get the sender's interface, unmapped. If PI has one for them, export it too and import again."),
    UNUSED(false, "Objects that no rule uses", "They are not in the rules file. Check that no export is missing."),
    CHANNELS(
            false,
            "Receivers with several channels",
            "List the receiver once for each interface, or import with --out, which does so."),
    PARTY(false, "Party identifiers that were left out", "Add the right one under parties."),
    USERS(false, "Configurations that only some users may send to", "List them under the entry's logins."),
    VALIDATION(
            false,
            "Configurations that validate against a schema",
            "Give the entry or the receiver a schema, or import with --out, which does so."),
    DATATYPE(false, "Typed comparisons", "They compare text here. Replay messages whose values are spelt otherwise."),
    IGNORED_CALL(false, "Synchronous interfaces that ignore a missing receiver", "Here the caller gets an error.");

    /** Whether messages fail until the user has acted. */
    final boolean blocks;

    final String title;
    final String nextStep;

    Gap(boolean blocks, String title, String nextStep) {
        this.blocks = blocks;
        this.title = title;
        this.nextStep = nextStep;
    }
}
