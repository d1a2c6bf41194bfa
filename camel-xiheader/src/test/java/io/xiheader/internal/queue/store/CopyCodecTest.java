// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import static io.xiheader.internal.queue.Messages.withExceptionQueue;
import static io.xiheader.internal.queue.Messages.withRules;
import static io.xiheader.internal.queue.Messages.withTimes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.header.AckKind;
import io.xiheader.header.Address;
import io.xiheader.header.DynamicConfiguration;
import io.xiheader.header.MessageId;
import io.xiheader.header.Priority;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.queue.Messages;
import io.xiheader.internal.queue.codec.ByteCodec;
import io.xiheader.internal.queue.codec.ValueCodec;
import io.xiheader.queue.Copy;
import io.xiheader.queue.Status;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.sql.Timestamp;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.Month;
import java.time.MonthDay;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CopyCodecTest {
    private static final CopyRow ROW =
            EncodedMessage.Item.of(Messages.copy("m", "A"), "").row(1, "main", 0, false);

    @SuppressWarnings("JavaUtilDate")
    private static Map<String, Object> everyType() {
        ZonedDateTime time = ZonedDateTime.parse("2030-10-27T02:30:00.000000001+01:00[Europe/Berlin]");
        Map<String, Object> values = new LinkedHashMap<>();
        Stream.of(
                        "größe 😀 \0",
                        "half a pair \uD83D",
                        "",
                        true,
                        '\uDC00',
                        Byte.MIN_VALUE,
                        (short) 2,
                        3,
                        Long.MIN_VALUE,
                        0.1f,
                        -0.0d,
                        Double.NaN,
                        BigInteger.TWO.pow(70),
                        new BigDecimal("1.10"),
                        new BigDecimal("1E+3"),
                        new UUID(1, 2),
                        new Date(-1),
                        time,
                        time.toInstant(),
                        time.toLocalDate(),
                        time.toLocalTime(),
                        time.toLocalDateTime(),
                        time.toOffsetDateTime(),
                        time.toOffsetDateTime().toOffsetTime(),
                        time.getZone(),
                        time.getOffset(),
                        Duration.ofNanos(-1),
                        Period.of(1, -2, 3),
                        Year.of(12345),
                        YearMonth.of(12345, 6),
                        MonthDay.of(2, 29),
                        Month.MAY,
                        DayOfWeek.FRIDAY,
                        null,
                        Arrays.asList(1, null, List.of("a")),
                        Map.of(1L, Map.of("b", false)))
                .forEach(value -> values.put("v" + values.size(), value));
        return values;
    }

    private static Copy full() {
        XiHeader header = Messages.copy("m", "", Priority.NORMAL, "Q").header().toBuilder()
                .receivers(List.of(Address.parse("ACME/ORDERS"), Address.ofService("AUDIT")))
                .request(AckKind.SYSTEM, false)
                .originalMessageId(MessageId.parse("0A1B2C3D00001000800000000000ABCD"))
                .dynamicConfiguration(DynamicConfiguration.EMPTY.with("urn:file", "FileName", "a.xml"))
                .build();
        return withRules(
                        withExceptionQueue(
                                withTimes(Copy.of(header, "A", Priority.NORMAL), Instant.ofEpochSecond(1, 2), null),
                                "ERRORS"),
                        "orders",
                        "rush")
                .withValues(everyType());
    }

    @Test
    void everyValueComesBackWithItsTypeAndEveryFieldAsItWasSpelled() {
        Copy read = CopyCodec.read(CopyCodec.write(full()), ROW);

        assertThat(read).isEqualTo(full());
        assertThat(read.header().fields()).isEqualTo(full().header().fields());
        assertThat(everyType().values()).allMatch(ValueCodec::isStorable);
    }

    @Test
    void bytesComeBack() {
        Copy copy = full().withValues(Map.of("bytes", new byte[] {0, -1}));

        assertThat((byte[]) CopyCodec.read(CopyCodec.write(copy), ROW).values().get("bytes"))
                .containsExactly(0, -1);
    }

    @Test
    void numbersAndBytesOfEverySizeOutgrowTheirFirstBuffer() {
        for (int length = 0; length < 40; length++) {
            byte[] bytes = "x".repeat(length).getBytes(StandardCharsets.US_ASCII);
            ByteCodec.Out out =
                    new ByteCodec.Out(0).bytes(bytes).number(Long.MIN_VALUE).number(Long.MAX_VALUE);

            ByteCodec.In in = new ByteCodec.In(out.toArray());

            assertThat(in.bytes()).isEqualTo(bytes);
            assertThat(List.of(in.number(), in.number())).containsExactly(Long.MIN_VALUE, Long.MAX_VALUE);
        }
    }

    @Test
    void headersMayTakeFourMebibytesAndNoMore() {
        IntFunction<byte[]> envelope = size -> CopyCodec.write(full().withValues(Map.of("bytes", new byte[size])));
        int room = (4 << 20) - (envelope.apply(3 << 20).length - (3 << 20));

        assertThat(envelope.apply(room).length).isEqualTo(4 << 20);
        assertThatThrownBy(() -> envelope.apply(room + 1))
                .hasMessageStartingWith("The headers take 4194305 bytes, but at most 4194304 can be stored");
    }

    @Test
    void listsNestThirtyTwoDeepAndNoDeeper() {
        Object value = "innermost";
        for (int depth = 0; depth < 32; depth++) {
            value = List.of(value);
        }
        Copy deepest = full().withValues(Map.of("lists", value));
        Copy deeper = full().withValues(Map.of("lists", List.of(value)));

        assertThat(CopyCodec.read(CopyCodec.write(deepest), ROW)).isEqualTo(deepest);
        assertThatThrownBy(() -> CopyCodec.write(deeper)).hasMessageContaining("nested more than 32 deep");
    }

    @Test
    void anEnvelopeOfTheFirstFormatStaysReadable() throws IOException {
        try (InputStream in = CopyCodecTest.class.getResourceAsStream("envelope-1.hex")) {
            String hex = new String(in.readAllBytes(), StandardCharsets.US_ASCII).replaceAll("\\s", "");

            assertThat(CopyCodec.read(HexFormat.of().parseHex(hex), ROW)).isEqualTo(full());
        }
    }

    @Test
    void whatWouldComeBackAsSomethingElseIsNotStorable() {
        List<Object> endless = new ArrayList<>();
        endless.add(endless);

        assertThat(Stream.of(
                                new Timestamp(1),
                                new AtomicInteger(),
                                Set.of(),
                                new String[0],
                                Priority.LOW,
                                Map.of("a", List.of(new Object())),
                                endless)
                        .map(ValueCodec::isStorable))
                .containsOnly(false);
        assertThatThrownBy(() ->
                        CopyCodec.write(full().withValues(Map.of("names", List.of(new String[0][0], new int[0])))))
                .hasMessageContaining("'names' cannot be stored: it holds a java.lang.String[][]");
    }

    @Test
    void aStatusIsReadAsPeopleTypeIt() {
        assertThat(Stream.of("call-failed", " CALL_FAILED ").map(Status::parse)).containsOnly(Status.CALL_FAILED);
        assertThatThrownBy(() -> Status.parse("done")).hasMessageContaining("one of [waiting, ");
    }
}
