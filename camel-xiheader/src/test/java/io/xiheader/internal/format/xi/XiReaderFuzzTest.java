// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.xi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.xiheader.format.xi.XiFormatException;
import io.xiheader.internal.content.Spool;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** In a normal build the seeds are replayed. With the environment variable JAZZER_FUZZ=1 it searches on from them. */
class XiReaderFuzzTest {
    static Stream<byte[]> seeds() {
        String blocks =
                "<x:Ack><x:Status>OK</x:Status></x:Ack><x:Error><x:Code area='A'>C</x:Code><x:P1>1</x:P1></x:Error>"
                        + "<x:HopList><x:Hop wasRead='true'><x:Engine type='BS'>E</x:Engine></x:Hop></x:HopList>"
                        + "<x:DynamicConfiguration><x:Record namespace='n' name='k'>v</x:Record></x:DynamicConfiguration>"
                        + "<o xmlns='u' xmlns:i='http://www.w3.org/2001/XMLSchema-instance' i:type='x:T' xml:lang='de'><![CDATA[<]]>&#10;<p xmlns=''/></o>";
        return Stream.concat(
                        XiReaderTest.savedForms(),
                        Stream.of(
                                "<?xml version='1.0' encoding='ISO-8859-1'?>"
                                        + Samples.envelope(Samples.MAIN + blocks, ""),
                                Samples.order()
                                        .replace(
                                                "text/xml\r\n",
                                                "text/xml; charset=cp1252\r\nContent-Transfer-Encoding: quoted-printable\r\n"),
                                Samples.envelope(
                                        "",
                                        "<s:Fault><faultcode>s:Client</faultcode><detail>" + blocks
                                                + "</detail></s:Fault>"),
                                "- <SAP:Error><SAP:Code area='A'>C</SAP:Code></SAP:Error>"))
                .map(text -> text.getBytes(UTF_8));
    }

    // Jazzer's agent would slow down every other test of the build.
    @EnabledIfEnvironmentVariable(named = "JAZZER_FUZZ", matches = "1")
    @MethodSource("seeds")
    @FuzzTest(maxDuration = "4m")
    void search(byte[] data) throws IOException {
        if (data != null) {
            anyInputGivesAMessageThatCanBePassedOnOrAFormatError(data);
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void anyInputGivesAMessageThatCanBePassedOnOrAFormatError(byte[] data) throws IOException {
        XiReader.looksLikeXi(data);
        WireMessage wire;
        try (Spool spool = new Spool()) {
            XiReader.DEFAULT.inspect(new ByteArrayInputStream(data), null, spool);
            wire = XiWriter.write(XiReader.DEFAULT.read(data, null, spool));
        } catch (XiFormatException refused) {
            assertThat(refused.getMessage()).hasSizeLessThan(1000).doesNotContain("\n");
            return;
        }
        assertThat(XiReader.DEFAULT.read(wire.content().open(), wire.contentType(), new Spool()))
                .isNotNull();
    }
}
