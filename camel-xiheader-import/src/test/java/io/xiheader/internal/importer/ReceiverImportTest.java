// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer;

import static io.xiheader.internal.importer.Exports.icos;
import static io.xiheader.internal.importer.Exports.tag;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.routing.Receiver;
import io.xiheader.routing.ReceiverOption;
import io.xiheader.rules.RuleSet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReceiverImportTest {
    private static final String FILE = "File File File";
    private static final String SFTP = "SFTP SSHFtp File";
    private static final String FINGERPRINT = "0a:1b:2c:3d:4e:5f:60:71:82:93:a4:b5:c6:d7:e8:f9";

    private Landscape landscape;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        landscape = new Landscape(folder).sender("SOAP HTTP SOAP");
    }

    @Test
    void anXiReceiverKeepsItsUrlAndItsUser() throws IOException {
        Receiver receiver = whole(
                "SOAP HTTP XI",
                "XMBWS.TargetURL=https://erp.example.org:44300/sap/xi/engine?type=entry&sap-client=100",
                "useAuth=1",
                "XMBWS.User=PI",
                "XMBWS.Password=s3cret");

        assertThat(receiver.endpoint())
                .isEqualTo("xiheader:client:https://erp.example.org:44300/sap/xi/engine?type=entry&sap-client=100"
                        + "&username=PI&password=RAW({{channel.Out.password}})");
        assertThat(receiver.options()).isEmpty();
    }

    @Test
    void aPlainHttpReceiverKeepsItsQueryLoginAndHeaders() throws IOException {
        Receiver receiver = whole(
                "HTTP_AAE HTTP POST",
                "host=erp.example.org",
                "port=8443",
                "path=/orders",
                "enableSSL=1",
                "authenticationMode=basicSAP",
                "logonClient=100",
                "logonUser=PI",
                "logonPassword=s3cret",
                "enableContentDetails=1",
                "contentType=text/xml",
                "enableAdditionalQueryParameters=1",
                Landscape.table("staticAdditionalQueryParameterTable", "queryParamName=plant|queryParamValue=1000"),
                Landscape.table(
                        "httpHeader",
                        "headerTableName=X-Source|headerTableValue=PI",
                        "headerTableName=X-Api-Key|headerTableValue=s3cret"));

        assertThat(receiver.endpoint())
                .isEqualTo("https://erp.example.org:8443/orders?plant=1000&sap-client=100"
                        + "&authUsername=PI&authPassword=RAW({{channel.Out.password}})");
        assertThat(receiver.option(ReceiverOption.HEADERS))
                .contains(Map.of("X-Source", "PI", "X-Api-Key", "{{channel.Out.X-Api-Key}}"));
        assertThat(receiver.options()).containsEntry("contentType", "text/xml");
    }

    @Test
    void anSftpReceiverKeepsItsFolderNameAndHostKey() throws IOException {
        Receiver receiver = whole(
                SFTP,
                "serverhost=files.example.org",
                "serverport=2222",
                "userName=shop",
                "fingerprint=" + FINGERPRINT,
                "filePath=/inbox",
                "fileName=order.xml");

        assertThat(receiver.endpoint())
                .isEqualTo("sftp://files.example.org:2222//inbox?username=shop"
                        + "&password=RAW({{channel.Out.password}})&fingerprint=" + FINGERPRINT);
        assertThat(receiver.options()).containsEntry("fileName", "order.xml");
    }

    @Test
    void aDirectoryFromTheMessageIsObeyedBelowAFolderThatIsFilledIn() throws IOException {
        Receiver receiver = whole(
                FILE,
                "file.targetDir=/dummy",
                "file.targetFileName=order.xml",
                "enableDynConfigReceiver=1",
                "dynConfigFileName=0",
                "dynConfigDirectory=1",
                "dynConfigFileType=1",
                "dynConfigFileEncoding=1");

        assertThat(receiver.endpoint()).isEqualTo("file:{{channel.Out.folder}}");
        assertThat(receiver.option(ReceiverOption.ATTRIBUTES))
                .contains(List.of("Directory", "FileType", "FileEncoding"));
        assertThat(receiver.options()).containsEntry("fileName", "order.xml");
    }

    @Test
    void attributesCountOnlyUnderTheirSwitch() throws IOException {
        Receiver receiver = whole(FILE, "file.targetDir=/out", "file.targetFileName=a", "dynConfigDirectory=1");

        assertThat(receiver.endpoint()).isEqualTo("file:/out");
        assertThat(receiver.option(ReceiverOption.ATTRIBUTES)).isEmpty();
    }

    @Test
    void statusesWhoseAnswerIsTheResultCountAsDelivered() throws IOException {
        Receiver receiver = whole(
                "REST HTTP REST",
                "URLPattern=https://erp.example.org/orders",
                "out.errors_0.source=StatusCode",
                "out.errors_0.statusCodes=409, 400",
                "out.errors_0.strategy=CustomResult",
                "out.errors_0.customMessage={http_result}");

        assertThat(receiver.endpoint()).endsWith("&okStatusCodeRange=200-299,400,409");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SOAP HTTP XI       | useProxy=1                            | useProxy
            HTTP_AAE HTTP POST | authenticationMode=clientCertificate  | authenticationMode
            HTTP_AAE HTTP POST | messageGuidToQuery=1                  | messageGuidToQuery
            SFTP SSHFtp File   | filePath=/in                          | lacks the name of its files
            SFTP SSHFtp File   | fileName=a.xml addCounter=1           | addCounter
            SFTP SSHFtp File   | fileName=%no%.xml                     | marks variables
            File File File     | file.targetFileName=a enableDynConfigReceiver=1 dynConfigFileName=0 dynConfigDirectory=1 dynConfigFailOnMissingProperties=0 | FailOnMissing
            REST HTTP REST     | out.errors_0.source=StatusCode out.errors_0.statusCodes=400 out.errors_0.strategy=CustomResult out.errors_0.customMessage=ok | errors_0
            REST HTTP REST     | out.errors_0.source=StatusCode out.errors_0.statusCodes=400 out.errors_0.strategy=CustomResult out.errors_0.customMessage={http_result} out.errors_0.notFlag=1 | errors_0
            """)
    void whatHasNoCounterpartIsATodo(String kind, String settings, String todo) throws IOException {
        RuleSet rules = landscape.orders().receiver(kind, settings.split(" ")).imported();

        assertThat(rules.todos()).singleElement().asString().contains(todo);
    }

    @ParameterizedTest
    @CsvSource({"message:sender_service,true", "message:message_id,false"})
    void aHeaderMappingMattersToAFileOnlyIfItsNameShowsAnAddress(String reference, boolean matters) throws IOException {
        String mapping = tag("HeaderMapping", tag("Sender", tag("ComponentID", "HQ")));
        landscape
                .add(icos(Landscape.configuration("SHOP", "Order", "Order_In", "Out", "")
                        .replace("</OutboundProcessing>", mapping + "</OutboundProcessing>")))
                .receiver(
                        FILE,
                        "file.targetDir=/out",
                        "file.targetFileName=%v%.xml",
                        "file.varSubstitution=1",
                        Landscape.table("file.varSubstitutionParams", "name=v|reference=" + reference))
                .imported();

        assertThat(landscape.read("rules.yaml").contains("headerMapping: {senderService: HQ}"))
                .isEqualTo(matters);
    }

    @Test
    void aCounterKeepsItsPrefixAndItsFirstNumber() throws IOException {
        Receiver receiver = whole(
                FILE,
                "file.targetDir=/out",
                "file.targetFileName=a.xml",
                "file.writeMode=addCounter",
                "file.counterSeparator=_",
                "file.counterFormat=001");

        assertThat(receiver.options()).containsEntry("fileMode", "addCounter").containsEntry("counter", "_001");
    }

    private Receiver whole(String kind, String... settings) throws IOException {
        RuleSet rules = landscape.orders().receiver(kind, settings).imported();
        assertThat(rules.todos()).isEmpty();
        assertThat(landscape.everything()).doesNotContain("s3cret");
        return rules.receivers().get(0);
    }
}
