// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer;

import static io.xiheader.internal.importer.Exports.icos;
import static io.xiheader.internal.importer.Exports.tag;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.header.Address;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.intake.PartnerAddresses;
import io.xiheader.routing.Sender;
import io.xiheader.rules.RuleSet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SenderImportTest {
    private static final String SOAP = "SOAP HTTP SOAP";
    private static final String FILE = "File File File";
    private static final Address SHOP = Address.ofService("SHOP");

    private Landscape landscape;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        landscape = new Landscape(folder).receiver(SOAP, "XMBWS.TargetURL=https://erp.example.org/orders");
    }

    @Test
    void eachConfigurationAdmitsOnlyItsAssignedUsers() throws IOException {
        RuleSet rules = landscape
                .add(icos(configuration("Order", "ANNA", "BEN"), configuration("Price", "BEN"), configuration("Stock")))
                .sender(SOAP)
                .imported();

        assertThat(rules.todos()).isEmpty();
        assertThat(admitted(rules, "Order")).containsExactly("ANNA", "BEN");
        assertThat(admitted(rules, "Price")).containsExactly("BEN");
        assertThat(admitted(rules, "Stock")).hasSize(4);
        assertThat(landscape.read("report.txt")).contains("run as they are: 3 of 3", "Order: ANNA, BEN");
    }

    private static Stream<String> admitted(RuleSet rules, String name) {
        XiHeader header = XiHeader.builder()
                .sender(SHOP)
                .senderInterface(new InterfaceName(name, Exports.NS))
                .build();
        return Stream.of("ANNA", "BEN", "CARL", "").filter(login -> rules.admits(login, header));
    }

    @Test
    void aUserWithoutANameOpensNothing() throws IOException {
        RuleSet rules =
                landscape.add(icos(configuration("Order", " "))).sender(SOAP).imported();

        assertThat(rules.todos()).singleElement().asString().contains("can be a login");
    }

    @Test
    void eachInterfaceOfASharedRestChannelGetsAPathOfItsOwn() throws IOException {
        RuleSet rules = landscape
                .add(icos(configuration("Order"), configuration("Price")))
                .sender("REST HTTP REST", "in.pattern.preset=custom", "in.pattern.custom=/shop/{no}")
                .imported();

        assertThat(rules.todos()).isEmpty();
        for (String name : new String[] {"Order", "Price"}) {
            assertThat(new PartnerAddresses(rules.senders())
                            .of("POST", "/RESTAdapter/" + name + "/shop/7")
                            .senders("", rules))
                    .extracting(sender -> sender.senderInterface().name())
                    .containsExactly(name);
            assertThat(landscape.read("report.txt")).contains("/RESTAdapter/" + name + "/shop/{no}");
        }
    }

    @Test
    void aSharedFolderIsNotPolledEvenIfOnlyOneOfItsConfigurationsIsImported() throws IOException {
        RuleSet rules = landscape
                .add(icos(configuration("Order"), configuration("Price")))
                .sender(FILE, "file.sourceDir=/in", "file.sourceFileName=*", "file.processingMode=delete")
                .imported("Price");

        assertThat(rules.todos()).isEmpty();
        assertThat(rules.senders().get(0).endpoint()).startsWith("file:{{channel.In.Price.folder}}?");
        assertThat(landscape.read("values.properties")).contains("Price alone", "share /in");
    }

    @Test
    void eachFurtherFolderIsASourceWithItsOwnMasks() throws IOException {
        RuleSet rules = landscape
                .orders()
                .sender(
                        FILE,
                        "file.sourceDir=first",
                        "file.sourceFileName=*.xml",
                        "advancedSourceFileSelection=1",
                        Landscape.table(
                                "advancedFileSources",
                                "advancedSourceDir=second|advancedSourceFileMask=*.txt",
                                "advancedSourceDir=/third|advancedSourceFileMask=*|advancedSourceExclusionMask=*.tmp"))
                .imported();

        assertThat(rules.todos()).isEmpty();
        assertThat(rules.senders())
                .extracting(sender -> sender.endpoint().replaceFirst("&noop=true.*", ""))
                .containsExactly(
                        "file:{{channel.In.folder}}?antInclude=*.xml",
                        "file:{{channel.In.folder2}}?antInclude=*.txt",
                        "file:/third?antInclude=*&antExclude=*.tmp");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            File FTP File    | ftp.archiveOnFtpServer=1 ftp.processingMode=archive file.archiveDir=/done/ | &move=RAW(/done/${file:onlyname})
            File FTP File    | ftp.archiveOnFtpServer=1 ftp.processingMode=archive file.archiveDir=done file.archiveWithTimestamp=1 | &move=RAW({{channel.In.archive}}/${date:now:yyyyMMdd-HHmmss-SSS}_${file:onlyname})
            File FTP File    | ftp.archiveOnFtpServer=1 ftp.processingMode=archive useErrorArchiveDir=1 errorArchiveDir=/bad errorArchiveWithTimestamp=0 | &moveFailed=RAW(/bad/${file:onlyname})
            SFTP SSHFtp File | msg.archive.sftp=1 deleteFile=1 msg.archive.path.sftp=/done | &move=RAW(/done/${file:onlyname})
            """)
    void anArchiveOnTheSourcesServerIsCarriedOver(String kind, String settings, String option) throws IOException {
        RuleSet rules = landscape.orders().sender(kind, settings.split(" ")).imported();

        assertThat(rules.todos()).isEmpty();
        assertThat(rules.senders())
                .extracting(Sender::endpoint)
                .singleElement()
                .asString()
                .contains(option)
                .doesNotContain("delete=");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            File FTP File    | ftp.processingMode=archive file.archiveDir=/done                  | on PI's server
            File FTP File    | ftp.archiveOnFtpServer=1 useErrorArchiveDir=1 errorArchiveDir=/b  | on PI's server
            SFTP SSHFtp File | msg.archive.sftp=1 deleteFile=1 msg.archive.path.sftp=/done/%TIME | has variables
            SFTP SSHFtp File | msg.archive.sftp=1 deleteFile=0 msg.archive.path.sftp=/done       | files that stay
            """)
    void anyOtherRemoteArchiveIsATodoAndNoFileIsTaken(String kind, String settings, String todo) throws IOException {
        RuleSet rules = landscape.orders().sender(kind, settings.split(" ")).imported();

        assertThat(rules.todos()).singleElement().asString().contains(todo);
        assertThat(rules.senders()).isEmpty();
    }

    private static String configuration(String name, String... users) {
        String assigned =
                Stream.of(users).map(user -> tag("AssignedUser", user)).collect(Collectors.joining());
        return Landscape.configuration("SHOP", name, name + "_In", "Out", "")
                .replace("</InboundProcessing>", assigned + "</InboundProcessing>");
    }
}
