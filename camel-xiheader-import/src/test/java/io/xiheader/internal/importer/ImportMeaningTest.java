// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer;

import static io.xiheader.internal.importer.Exports.NS;
import static io.xiheader.internal.importer.Exports.SYSTEM;
import static io.xiheader.internal.importer.Exports.bytes;
import static io.xiheader.internal.importer.Exports.classic;
import static io.xiheader.internal.importer.Exports.constant;
import static io.xiheader.internal.importer.Exports.context;
import static io.xiheader.internal.importer.Exports.extractor;
import static io.xiheader.internal.importer.Exports.ico;
import static io.xiheader.internal.importer.Exports.icos;
import static io.xiheader.internal.importer.Exports.interfaceDetermination;
import static io.xiheader.internal.importer.Exports.interfaces;
import static io.xiheader.internal.importer.Exports.named;
import static io.xiheader.internal.importer.Exports.partner;
import static io.xiheader.internal.importer.Exports.prefix;
import static io.xiheader.internal.importer.Exports.receiverConfiguration;
import static io.xiheader.internal.importer.Exports.receiverConfigurations;
import static io.xiheader.internal.importer.Exports.response;
import static io.xiheader.internal.importer.Exports.rule;
import static io.xiheader.internal.importer.Exports.tag;
import static io.xiheader.internal.importer.Exports.test;
import static io.xiheader.internal.importer.Exports.to;
import static io.xiheader.internal.importer.Exports.when;
import static io.xiheader.internal.importer.Exports.xiObj;
import static io.xiheader.internal.importer.Exports.xpath;
import static io.xiheader.internal.importer.Imported.message;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.xiheader.content.Content;
import io.xiheader.header.Address;
import io.xiheader.header.DynamicConfiguration;
import io.xiheader.header.QualityOfService;
import io.xiheader.routing.Copy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Imports a configuration, and routes messages by the result. */
class ImportMeaningTest {
    private static final String ORDER = "|SHOP|Order";
    private static final String IS_DE = when(test(xpath("/r/c"), "EQ", "DE"));
    private static final String DE = "<r><c>DE</c></r>";
    private static final String FR = "<r><c>FR</c></r>";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            /r/c          | EQ | DE        | <c>FR</c><c>DE</c>  | <c>FR</c>
            /r/c          | EQ | it's "<1  | <c>it's "&lt;1</c>  | <c>it</c>
            /r/c          | EQ | 007       | <c>007</c>          | <c>7</c>
            /r/c          | EQ | ` `       | <c> </c>            | <c/>
            /r/c          | NE | DE        | <x/>                | <c>DE</c>
            /r/c/@k       | CP | A+-*      | <c k='A1-2'/>       | <c k='A-2'/>
            //c[a=1 or b] | EX | ``        | <c><b/></c>         | <c><a>2</a></c>
            """)
    void eachOperatorKeepsItsMeaning(String path, String operator, String value, String passes, String fails)
            throws IOException {
        Imported imported = imported(icos(ico(ORDER, rule(when(test(xpath(path), operator, value)), to("A")))));

        assertThat(imported.route("<r>" + passes + "</r>")).isEqualTo("A");
        assertThat(imported.route("<r>" + fails + "</r>")).isEqualTo("NO_RECEIVER");
        assertThat(imported.report()).contains("1 whole, 0 to complete");
    }

    @Test
    void mergingBlocksIntoListsNeverChangesWhatHolds() throws IOException {
        Random random = new Random(5);
        for (int round = 0; round < 25; round++) {
            // A test is a digit each for element, operator and value.
            List<List<int[]>> blocks = Stream.generate(() -> Stream.generate(
                                    () -> new int[] {random.nextInt(2), random.nextInt(4), random.nextInt(3)})
                            .limit(1 + random.nextInt(3))
                            .toList())
                    .limit(1 + random.nextInt(5))
                    .toList();
            Imported imported = imported(icos(ico(
                    ORDER,
                    rule(
                            when(blocks.stream()
                                    .map(block -> block.stream()
                                            .map(t -> test(
                                                    xpath("/r/e" + t[0]),
                                                    List.of("NE", "EQ", "EQ", "CP")
                                                            .get(t[1]),
                                                    "" + t[2]))
                                            .collect(Collectors.joining()))
                                    .toArray(String[]::new)),
                            to("A")))));
            for (int present = 0; present < 64; present++) {
                BitSet nodes = BitSet.valueOf(new long[] {present});
                String payload = nodes.stream()
                        .mapToObj(n -> tag("e" + n / 3, "" + n % 3))
                        .collect(Collectors.joining("", "<r>", "</r>"));
                boolean holds = blocks.stream()
                        .anyMatch(block -> block.stream().allMatch(t -> nodes.get(t[0] * 3 + t[2]) == (t[1] > 0)));

                assertThat(imported.route(payload))
                        .as("%s on %s", imported.yaml(), payload)
                        .isEqualTo(holds ? "A" : "NO_RECEIVER");
            }
        }
    }

    @Test
    void contextObjectsBecomeHeaderFieldsAttributesAndControlFields() throws IOException {
        Imported imported = imported(icos(ico(
                ORDER,
                rule(when(test(context(SYSTEM, "QualityOfService"), "EQ", "BestEffort")), to("A"))
                        + rule(when(test(context(SYSTEM + "/File", "FileName"), "CP", "*.csv")), to("B"))
                        + rule(
                                when(test(context("urn:sap-com:document:sap:idoc:messages", "RCVPRN"), "EQ", "P1")),
                                to("C")))));
        DynamicConfiguration file = DynamicConfiguration.EMPTY.with(SYSTEM + "/File", "FileName", "a.csv");

        assertThat(imported.route(message("SHOP", "Order").qualityOfService(QualityOfService.BEST_EFFORT), "<r/>"))
                .isEqualTo("A");
        assertThat(imported.route(message("SHOP", "Order").dynamicConfiguration(file), "<r/>"))
                .isEqualTo("B");
        assertThat(imported.route("<ORDERS05><IDOC><EDI_DC40><RCVPRN>P1</RCVPRN></EDI_DC40></IDOC></ORDERS05>"))
                .isEqualTo("C");
        assertThat(imported.route("<r/>")).isEqualTo("NO_RECEIVER");
    }

    static Stream<Arguments> untranslatable() {
        return Stream.of(
                Arguments.of(
                        when(test(xpath("/r/c"), "EQ", "DE") + test(context("urn:ours", "Plant"), "EQ", "1")),
                        "context object Plant"),
                Arguments.of(
                        when(test(xpath("/r/c"), "EQ", "DE") + test(xpath("/r/n"), "GT", "1")),
                        "operator is not known"),
                Arguments.of(
                        when(test(xpath("/r/c"), "EQ", "DE") + test(xpath("/r/p1:n"), "NE", "1")),
                        "prefix 'p1' is not declared"),
                Arguments.of(when(test(xpath("/r/c"), "EQ", "DE") + test(xpath("/r/["), "EX", "")), "cannot be used"),
                Arguments.of(tag("Operation", "Cancel") + IS_DE, "test for the operation Cancel"));
    }

    @ParameterizedTest
    @MethodSource("untranslatable")
    void whatCannotBeCarriedOverStopsJustTheMessagesThatNeedIt(String part, String reported) throws IOException {
        Imported imported = imported(icos(
                ico(ORDER, rule(to("A")) + rule(part, to("B"))),
                ico("|SHOP|Another", rule(when(test(xpath("/p1:r"), "EX", "")), to("A")), prefix("p1", "urn:other"))));

        assertThat(List.of(imported.route(DE), imported.route(FR))).containsExactly("UNSUPPORTED", "A");
        assertThat(imported.report()).contains("1 whole, 1 to complete", reported);
    }

    @ParameterizedTest
    @CsvSource({"EQ,7,A", "EQ,8,NO_RECEIVER", "EQ,007,UNSUPPORTED", "NE,7,NO_RECEIVER", "NE,8,A", "NE,007,UNSUPPORTED"})
    void aNumericComparisonStopsWhereTextAndNumberDisagree(String operator, String found, String expected)
            throws IOException {
        String typed = xpath("/r").replace("xsd:string", "xsd:integer");

        assertThat(imported(icos(ico(ORDER, rule(when(test(typed, operator, "7")), to("A")))))
                        .route(tag("r", found)))
                .isEqualTo(expected);
    }

    @Test
    void onePrefixForSeveralNamespacesIsToldApart() throws IOException {
        String rule = rule(when(test(xpath("/p1:r[child::p1:c = 'p1:x']"), "EX", "")), to("A"));
        Imported imported = imported(icos(
                ico("|SHOP|One", rule, prefix("p1", "urn:one"), prefix("_XPath_", "SIMPLE")),
                ico("|SHOP|Two", rule, prefix("p1", "urn:example:Two/1.0"))));

        assertThat(imported.yaml())
                .contains("p1: \"urn:one\"", "two: \"urn:example:Two/1.0\"")
                .doesNotContain("SIMPLE");
        assertThat(imported.route(message("SHOP", "Two"), "<r xmlns='urn:example:Two/1.0'><c>p1:x</c></r>"))
                .isEqualTo("A");
        assertThat(imported.route(message("SHOP", "Two"), "<r xmlns='urn:one'><c>p1:x</c></r>"))
                .isEqualTo("NO_RECEIVER");
    }

    @ParameterizedTest
    @CsvSource({
        "Error Message,NO_RECEIVER",
        "ErrorMessage,NO_RECEIVER",
        "Ignore,ignored",
        "Specified Receiver,P/B:In",
        "Other,NO_RECEIVER"
    })
    void withoutAReceiverHappensWhatPiDoes(String behaviour, String expected) throws IOException {
        String otherwise =
                tag("NoReceiverBehaviour", behaviour) + to("P/B").replace("Receiver>", "NoReceiverReceiver>");
        Imported imported = imported(
                icos(ico(ORDER, rule(IS_DE, to("A")) + otherwise, interfaces("P/B", "EO", named("Interface", "In")))));

        assertThat(List.of(imported.route(DE), imported.route(FR))).containsExactly("A", expected);
    }

    @Test
    void aSenderThatTheExportDoesNotKnowCannotNameItsOwnReceivers() throws Exception {
        Imported imported =
                imported(response("ReceiverDetermination", classic("|SHOP|others", tag("Rule", partner("A")))));

        assertThat(imported.route(message("SHOP", "others"), "")).isEqualTo("A");
        assertThat(imported.route(message("STRANGER", "Order").receiver(Address.parse("A")), ""))
                .isEqualTo("NO_RECEIVER");
        assertThat(imported.report()).contains("Wrote 1 routing entry", "'others_2'");
    }

    @Test
    void wildcardsAndVirtualReceiversSelectTheMostSpecificAndCrossingKeysStopTheirOverlap() throws IOException {
        Imported imported = imported(response(
                "ReceiverDetermination",
                classic("*|*|Order", tag("Rule", partner("A"))),
                classic("|SHOP|Order|US|IN", tag("Rule", partner("B"))),
                classic("|BW|*", tag("Rule", partner("C")))));

        assertThat(imported.route(message("ACME/ANY", "Order"), "")).isEqualTo("A");
        assertThat(imported.route(message("SHOP", "Order").receiver(Address.parse("US/IN")), ""))
                .isEqualTo("B");
        assertThat(imported.route(message("SHOP", "Order").receiver(Address.parse("IN")), ""))
                .isEqualTo("A");
        assertThat(imported.route(message("BW", "Load"), "")).isEqualTo("C");
        assertThat(imported.route(message("ACME/BW", "Load"), "")).isEqualTo("NO_RECEIVER");
        assertThat(imported.route(message("BW", "Order"), "")).isEqualTo("UNSUPPORTED");
        assertThat(imported.report()).contains("Keys that conflict (1)");
    }

    @Test
    void oneKeyTwiceIsMergedIfAlikeAndStoppedIfNot() throws IOException {
        String toA = icos(ico(ORDER, rule(to("A"))));

        assertThat(imported(toA, toA).route("")).isEqualTo("A");
        assertThat(imported(toA, icos(ico(ORDER, rule(to("B"))))).route("")).isEqualTo("UNSUPPORTED");
    }

    @Test
    void interfacesKeepTheirConditionsMappingsAndOrder() throws IOException {
        Imported imported = imported(icos(ico(
                ORDER,
                rule(to("A")),
                interfaces(
                        "A",
                        "EOIO",
                        IS_DE + named("Mapping", "OM_Tax") + named("Interface", "Tax"),
                        named("Interface", "In")))));

        assertThat(imported.route(DE)).isEqualTo("A:Tax{{mapping.OM_Tax}} A:In");
        assertThat(imported.route(FR)).isEqualTo("A:In");
        assertThat(imported.rules().determine(message("SHOP", "Order").build(), Content.of(bytes(DE))))
                .allSatisfy(copy -> assertThat(copy.header().queueId()).isPresent());
    }

    @Test
    void aMappedAndAnUnmappedRuleForOneInterfaceDoNotBecomeOneCopy() throws IOException {
        String in = named("Interface", "In");
        Imported imported = imported(icos(
                ico(ORDER, rule(to("A")), interfaces("A", "EO", IS_DE + named("Mapping", "M") + in, in))));

        assertThat(List.of(imported.route(DE), imported.route(FR))).containsExactly("AMBIGUOUS_MAPPING", "A:In");
        assertThat(imported.report()).contains("Several mappings to one interface (1)");
    }

    @Test
    void splitsAndSeveralOperationsStopAMessage() throws IOException {
        String split = named("Mapping", "M") + named("Interface", "X") + named("Interface", "Y");
        String create = tag("Operation", "Create") + named("Interface", "X");

        assertThat(imported(icos(ico(ORDER, rule(to("A")), interfaces("A", "EO", split))))
                        .route(""))
                .isEqualTo("UNSUPPORTED");
        assertThat(imported(icos(ico(ORDER, rule(to("A")), interfaces("A", "EO", create))))
                        .route(""))
                .isEqualTo("A:X");
        assertThat(imported(icos(ico(
                                ORDER,
                                rule(to("A")),
                                interfaces("A", "EO", create, create.replace("Create", "Cancel")))))
                        .route(""))
                .isEqualTo("UNSUPPORTED");
    }

    @Test
    void aMappingIsSharedUnlessParametersOrAHeaderMappingSetItApart() throws IOException {
        String mapped = named("Mapping", "M") + named("Interface", "In");
        String parameters = tag("MappingParameters", tag("String", tag("Name", "Password"), tag("Value", "s3cret")));
        String headers = tag(
                "OutboundProcessing",
                to("D"),
                named("ReceiverInterface", "In"),
                tag("HeaderMapping", tag("Sender", tag("CommunicationComponent", constant("HQ")))));
        Imported imported = imported(icos(ico(
                ORDER,
                rule(to("A"), to("B"), to("C"), to("D")),
                tag("AdministrativeData", tag("ResponsibleUserAccountID", "MUSTERMANN")),
                tag("InboundProcessing", tag("AssignedUser", "MUSTERMANN")),
                interfaces("A", "EO", mapped),
                interfaces("B", "EO", mapped),
                interfaces("C", "EO", mapped + parameters),
                interfaces("D", "EO", named("Interface", "In")),
                headers)));

        assertThat(imported.route(""))
                .isEqualTo("A:In{{mapping.M}} B:In{{mapping.M}} C:In{{mapping.M.2}} D:In{{mapping.D.In}}");
        assertThat(imported.report()).contains("sets SenderService = 'HQ'", "only some users");
        assertThat(imported.toString()).doesNotContain("s3cret", "Password", "MUSTERMANN");
    }

    @Test
    void anExtendedDeterminationDoesNotSendToAllItsPossibleReceivers() throws IOException {
        Imported imported = imported(icos(ico(
                ORDER,
                rule(to("A"), to("B")) + tag("DynamicReceiverRule", named("Mapping", "OM_Who")),
                interfaces("B", "EO", named("Interface", "In")))));
        Map<String, byte[]> answer =
                Map.of("{{determination.OM_Who}}", bytes(tag("Receivers", tag("Receiver", tag("Service", "B")))));

        assertThat(imported.route("")).isEqualTo("LOOKUP_FAILED");
        assertThat(imported.rules().determine(message("SHOP", "Order").build(), Content.EMPTY, answer::get))
                .extracting(
                        Copy::receiver,
                        copy -> copy.header().receiverInterface().name())
                .containsExactly(tuple("B", "In"));
    }

    @Test
    void receiversFromTheMessageOrThePayloadAreThoseThatPiKnows() throws IOException {
        String known =
                interfaces("A", "EO", named("Interface", "In")) + interfaces("ACME/B", "EO", named("Interface", "In"));
        String inMessage = partner(context(SYSTEM, "ReceiverParty"), "", "", context(SYSTEM, "ReceiverService"));
        String party = tag(
                "Party",
                tag("PartyID", "ACME"),
                "<AdditionalIdentifier schemeAgencyID='016' schemeID='DUNS'>0123</AdditionalIdentifier>");
        Imported imported = imported(
                response("CommunicationParty", party),
                response(
                        "IntegratedConfiguration750",
                        ico("|SHOP|Named", rule("<Condition/>", inMessage), known),
                        ico(ORDER, rule(partner(xpath("/r"), "016", "DUNS", constant("B"))), known),
                        ico("|SHOP|Fixed", rule(partner(constant("0123"), "016", "DUNS", constant("B"))), known),
                        ico("|SHOP|Open", rule(inMessage))));

        assertThat(imported.route(message("SHOP", "Named").receiver(Address.parse("A")), ""))
                .isEqualTo("A:In");
        assertThat(imported.route(message("SHOP", "Named").receiver(Address.parse("Z")), ""))
                .isEqualTo("UNAUTHORISED_RECEIVER");
        assertThat(imported.route("<r>0123</r>")).isEqualTo("ACME/B:In");
        assertThat(imported.route(message("SHOP", "Fixed"), "")).isEqualTo("ACME/B:In");
        assertThat(imported.route(message("SHOP", "Open").receiver(Address.parse("A")), ""))
                .isEqualTo("UNSUPPORTED");
    }

    @Test
    void aReusableRuleIsWrittenIntoItsUsersAndAMissingOneStopsThem() throws IOException {
        String include = tag("ReceiverRuleID", "Audit");
        String users =
                response("ReceiverDetermination", classic(ORDER, tag("Rule", partner("A")), tag("Include", include)));
        String audit = response(
                "ReceiverRule",
                rule(include, tag("Rule", when(test(context(SYSTEM, "QueueId"), "NE", "X")), partner("B"))));

        assertThat(imported(users).route("")).isEqualTo("UNSUPPORTED");
        assertThat(imported(users, audit).route("")).isEqualTo("A B");
        assertThat(imported(icos(ico(ORDER, tag("ExternalReceiverRule", include))), audit)
                        .route(""))
                .isEqualTo("B");
    }

    @ParameterizedTest
    @CsvSource({
        "SHOP,A:Special{{mapping.M}} B:ForAll C",
        "OTHER,A:General B:ForAll C",
        "P/SHOP,A:General B:ForAll C",
        "BW,UNSUPPORTED"
    })
    void theMostSpecificClassicInterfaceDeterminationAppliesToEachSender(String sender, String expected)
            throws IOException {
        Imported imported = imported(
                response(
                        "ReceiverDetermination",
                        classic("*|*|Order", tag("Rule", partner("A"), partner("B"), partner("C")))),
                response(
                        "InterfaceDetermination",
                        interfaceDetermination("*|*|Order||A", "General"),
                        interfaceDetermination("|SHOP|Order||A", "Special", named("Mapping", "M")),
                        interfaceDetermination("*|*|Order||B", "ForAll"),
                        interfaceDetermination("|BW|*||B", "Crossing")));

        assertThat(imported.route(message(sender, "Order"), "")).isEqualTo(expected);
    }

    @Test
    void anInterfaceDeterminationAloneDoesNotLetNamedReceiversPassUnmapped() throws IOException {
        Imported imported = imported(response(
                "InterfaceDetermination", interfaceDetermination("|SHOP|Order||A", "In", named("Mapping", "M"))));

        assertThat(imported.route(message("SHOP", "Order").receiver(Address.parse("A")), ""))
                .isEqualTo("UNSUPPORTED");
        assertThat(imported.yaml()).contains("{{mapping.M}}");
    }

    @ParameterizedTest
    @CsvSource({"X,A:A_In", "' ',B:B_In{{mapping.OM_B}}"})
    void aFileExportKeepsMultilineItsLinksAndItsDefaultReceiver(String multiline, String expected) throws IOException {
        String line = tag(
                "CONDLINE",
                tag("COMPGROUP", "1"),
                tag("COMPOP", "EQ"),
                extractor("LEXTRACTOR", "XP", "/r/c", multiline),
                extractor("REXTRACTOR", "KO", "DE", ""));
        Imported imported = imported(xiObj(
                "Order",
                130,
                tag("NoReceiverBehaviour", tag("IfNoReceiverFound", "2"), tag("DefaultReceiverId", "idB"))
                        + receiverConfigurations()
                        + tag(
                                "ReceiverAssignmentList",
                                tag(
                                        "ReceiverAssignment",
                                        tag("ReceiverConditionId", "c"),
                                        tag("ReceiverIds", tag("ReceiverId", "idA"))))
                        + tag("Conditions", tag("RDS_CONDSHORT", tag("CONDITIONID", "c"), line))));

        assertThat(imported.route("<r><c>FR</c><c>DE</c></r>")).isEqualTo(expected);
        assertThat(imported.yaml()).contains("# channel CC_File_A\n  - {service: A, endpoint: \"{{receiver.A}}\"}");
    }

    @Test
    void onlyVersion100MayLackItsRulesAndALostConditionIsNotAlways() throws IOException {
        String one = tag("ReceiverConfigurations", receiverConfiguration("A", 0));
        String lost = tag(
                "ReceiverAssignmentList",
                tag(
                        "ReceiverAssignment",
                        tag("ReceiverConditionId", "c"),
                        tag("ReceiverIds", tag("ReceiverId", "idA"))));

        assertThat(imported(xiObj("Order", 100, one)).route("")).isEqualTo("A:A_In");
        assertThat(imported(xiObj("Order", 130, one)).route("")).isEqualTo("UNSUPPORTED");
        assertThat(imported(xiObj("Order", 130, one + lost)).route("")).isEqualTo("UNSUPPORTED");
    }

    @Test
    void aCacheDumpTellsOperationsApartByTheirRootElements() throws IOException {
        Function<String, String> operation = name -> tag(
                "InterfaceDetermination",
                tag("FromOperation", name),
                tag("FromXmlRoot", name),
                tag("FromXmlRootNamespace", NS),
                tag("InterfaceName", name + "_In"),
                tag("ReceiverConnectivityId", "k"));
        Imported imported = imported(tag(
                "CacheRefresh",
                tag(
                        "AllInOne",
                        tag("FromServiceName", "SHOP"),
                        tag("FromInterfaceName", "Order"),
                        tag("FromInterfaceNamespace", NS),
                        tag(
                                "ReceiverConfigurations",
                                tag(
                                        "ReceiverConfiguration",
                                        tag("ReceiverId", "a"),
                                        tag("Receiver", extractor("ServiceExtractor", "KO", "A", "")),
                                        tag(
                                                "InterfaceDeterminations",
                                                operation.apply("Create"),
                                                operation.apply("Cancel")))),
                        tag(
                                "ReceiverAssignmentList",
                                tag("ReceiverAssignment", tag("ReceiverIds", tag("ReceiverId", "a")))),
                        tag(
                                "ReceiverConnectivityList",
                                tag(
                                        "ReceiverConnectivity",
                                        tag("ReceiverConnectivityId", "k"),
                                        tag("ChannelObjectId", "c1")))),
                "<Channel xmlns='urn:channel'>" + tag("ChannelObjectId", "c1") + tag("ChannelName", "CC_A")
                        + tag("Password", "s3cret") + "</Channel>"));

        assertThat(imported.route("<Cancel xmlns='" + NS + "'/>")).isEqualTo("A:Cancel_In");
        assertThat(imported.route("<Cancel/>")).isEqualTo("NO_INTERFACE");
        assertThat(imported.toString()).contains("# channel CC_A").doesNotContain("s3cret");
    }

    private Imported imported(String... exports) throws IOException {
        Path[] files = new Path[exports.length];
        for (int i = 0; i < files.length; i++) {
            files[i] = Files.writeString(folder.resolve("export" + i + ".xml"), exports[i]);
        }
        return Imported.of(files);
    }
}
