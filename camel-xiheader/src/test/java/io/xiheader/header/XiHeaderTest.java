// SPDX-License-Identifier: Apache-2.0
package io.xiheader.header;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class XiHeaderTest {
    private static final String ID = "0A1B2C3D-0000-1000-8000-00000000ABCD";

    @ParameterizedTest
    @CsvSource({
        "VERSION_MAJOR, 003, 3",
        "VERSION_MINOR, 000, 0",
        "QUALITY_OF_SERVICE, exactlyonceinorder, ExactlyOnceInOrder",
        "PROCESSING_MODE, SYNCHRONOUS, synchronous",
        "SYSTEM_ACK_REQUESTED, 1, true",
        "SENDER_SERVICE, '  SHOP ', SHOP",
        "MESSAGE_ID, " + ID + ", " + ID,
        "TIME_SENT, 2023-04-21T19:42:15.050Z, 2023-04-21T19:42:15.050Z",
        "TIME_SENT, 2025-01-31T09:00:00+01:00, 2025-01-31T08:00:00Z",
        "TIME_SENT, 2025-01-31 09:00:00, 2025-01-31T09:00:00"
    })
    void aValueHasOneSpelling(HeaderField field, String typed, String expected) {
        assertThat(XiHeader.builder().set(field, typed).build().get(field)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "MESSAGE_ID, ../../etc/passwd, a GUID",
        "MESSAGE_ID, 0A1B2C3D0-000-1000-8000-00000000ABCD, a GUID",
        "REF_TO_MESSAGE_ID, 4711, a GUID",
        "QUALITY_OF_SERVICE, EO, 'BestEffort, ExactlyOnce, ExactlyOnceInOrder'",
        "TIME_SENT, 2025-02-30T08:00:00Z, a time",
        "TIME_SENT, 01/02/2025, a time",
        "VERSION_MAJOR, 3.0, a number",
        "APPLICATION_ACK_REQUESTED, X, true or false"
    })
    void aBadValueIsRefusedWithFieldValueAndRemedy(HeaderField field, String value, String expected) {
        assertThatThrownBy(() -> XiHeader.builder().set(field, value))
                .isInstanceOf(InvalidHeaderException.class)
                .hasMessageContainingAll(field.parameter(), value, expected);
    }

    @Test
    void aNameCannotForgeALogLine() {
        assertThatThrownBy(() -> XiHeader.builder().set(HeaderField.SENDER_SERVICE, "A\nB"))
                .hasMessageStartingWith("SenderService is 'A?B'");
    }

    @Test
    void aFieldIsFoundByEachOfItsNames() {
        XiHeader header =
                XiHeader.builder().request(AckKind.APPLICATION_ERROR, true).build();

        assertThat(List.of(
                        "APPLICATION_ERROR_ACK_REQUESTED",
                        "APPLICATION_ERROR_ACK_REQUESTD",
                        "ApplicationErrorAckRequested",
                        "CamelXiApplicationErrorAckRequested"))
                .allMatch(name -> header.get(name).equals("true"));
    }

    @Test
    void idsAreEqualWhateverTheirCaseAndDashesAndShownAsTheyCame() {
        MessageId bare = MessageId.parse("0a1b2c3d00001000800000000000abcd");

        assertThat(bare).isEqualTo(MessageId.parse(ID)).hasSameHashCodeAs(MessageId.parse(ID));
        assertThat(bare).hasToString("0a1b2c3d00001000800000000000abcd");
        assertThat(XiHeader.builder().messageId(bare).build())
                .isEqualTo(XiHeader.builder().messageId(MessageId.parse(ID)).build());
    }

    @Test
    void aDerivedIdNeverChangesAndTellsItsTextsApart() {
        assertThat(MessageId.derivedFrom("a", "bc"))
                .hasToString("c899d7cd-0610-3a9d-8c7a-6ecdb67d783e")
                .isNotEqualTo(MessageId.derivedFrom("ab", "c"));
    }

    @Test
    void aLocalTimeStaysLocal() {
        TimeSent local = new TimeSent("2025-01-31T09:00:00");

        assertThat(local.isLocal()).isTrue();
        assertThat(local.toInstant(ZoneId.of("Europe/Berlin"))).isEqualTo(Instant.parse("2025-01-31T08:00:00Z"));
    }

    @Test
    void onlyAnAsynchronousApplicationMessageRequestsAcknowledgments() {
        XiHeader.Builder asking = XiHeader.builder().request(AckKind.SYSTEM, true);

        assertThat(asking.build().requests(AckKind.SYSTEM)).isTrue();
        assertThat(asking.build().requests(AckKind.APPLICATION)).isFalse();
        assertThat(asking.build().toBuilder()
                        .messageClass(MessageClass.SYSTEM_ACK)
                        .build()
                        .requests(AckKind.SYSTEM))
                .isFalse();
        assertThat(asking.qualityOfService(QualityOfService.BEST_EFFORT).build().requests(AckKind.SYSTEM))
                .isFalse();
    }

    @Test
    void anEmptyHeaderIsCompletedAsExactlyOnce() {
        XiHeader header = XiHeader.EMPTY.completed();

        assertThat(header.fields())
                .containsEntry(HeaderField.QUALITY_OF_SERVICE, "ExactlyOnce")
                .containsEntry(HeaderField.PROCESSING_MODE, "asynchronous")
                .containsKeys(HeaderField.MESSAGE_ID, HeaderField.TIME_SENT);
        assertThat(header.completed()).isEqualTo(header);
    }

    @Test
    void inOrderNeedsAQueueId() {
        XiHeader header = XiHeader.builder()
                .qualityOfService(QualityOfService.EXACTLY_ONCE_IN_ORDER)
                .build();

        assertThatThrownBy(header::completed).hasMessageContaining("QueueId");
    }

    @Test
    void aResponseHasANewIdAndNamesTheRequest() {
        XiHeader request = XiHeader.builder()
                .messageId(MessageId.parse(ID))
                .sender(Address.parse("SHOP"))
                .receiver(Address.parse("ACME/ORDERS"))
                .build();

        XiHeader response = request.response();

        assertThat(response.messageId()).isNotEqualTo(request.messageId());
        assertThat(response.refToMessageId()).contains(request.messageId());
        assertThat(response.sender()).isEqualTo(request.receiver());
        assertThat(response.receiver()).isEqualTo(request.sender());
    }

    @Test
    void oneReceiverGoesIntoTheFieldsAndSeveralIntoTheList() {
        Address a = Address.parse("A");
        Address b = Address.parse("P/B");

        assertThat(XiHeader.builder().receivers(List.of(a, a)).build().get(HeaderField.RECEIVER_SERVICE))
                .isEqualTo("A");
        XiHeader several = XiHeader.builder().receivers(List.of(a, b)).build();
        assertThat(several.receivers()).containsExactly(a, b);
        assertThat(several.receiver()).isEqualTo(Address.NONE);
    }

    @ParameterizedTest
    @CsvSource({"0, LOW", "3, LOW", "4, NORMAL", "5, NORMAL", "6, HIGH", "9, HIGH"})
    void jmsPrioritiesFallIntoThreeClasses(int jms, Priority expected) {
        assertThat(Priority.ofJms(jms)).isEqualTo(expected);
    }
}
