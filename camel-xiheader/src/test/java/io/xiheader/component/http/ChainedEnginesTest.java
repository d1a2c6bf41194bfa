// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.http;

import static io.xiheader.component.http.Camels.answer;
import static io.xiheader.component.http.Camels.basic;
import static io.xiheader.component.http.Camels.post;
import static io.xiheader.component.http.Camels.start;
import static io.xiheader.component.http.Camels.url;
import static io.xiheader.internal.format.xi.Samples.order;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.xiheader.component.XiHeaderComponent;
import io.xiheader.component.XiHeaderConstants;
import io.xiheader.format.xi.XiError;
import io.xiheader.internal.format.xi.Samples;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.camel.CamelContext;
import org.apache.camel.ProducerTemplate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class ChainedEnginesTest {
    private static final int MESSAGES = 160;
    private static final List<String> QUEUES = List.of("Q1", "Q2", "Q3", "");

    @TempDir
    Path folder;

    @RegisterExtension
    final Camels camels = new Camels();

    private final Map<String, List<Integer>> arrived = new ConcurrentHashMap<>();

    @Test
    void everythingArrivesOnceAndInOrderThroughABadConnection() throws Exception {
        CamelContext second = engine("second", "{service: ERP, endpoint: 'direct:erp'}", "");
        try (CuttingProxy proxy = new CuttingProxy(HttpSteps.port(second).orElseThrow())) {
            String onward = "xiheader:client:http://127.0.0.1:" + proxy.port() + "/sap/xi/engine?username=u&password=p";
            CamelContext first = engine(
                    "first", "{service: ERP, endpoint: '" + onward + "', retryDelay: 5ms, maxRetryDelay: 20ms}", "");
            ProducerTemplate sender = first.createProducerTemplate();
            Map<String, List<Integer>> sent = new HashMap<>();

            for (int number = 0; number < MESSAGES; number++) {
                String queue = QUEUES.get(number % QUEUES.size());
                sender.sendBodyAndHeaders(
                        "xiheader:client:" + url(first) + "?username=u&password=p",
                        String.valueOf(number),
                        Map.of(
                                XiHeaderConstants.SENDER_SERVICE,
                                "SHOP",
                                XiHeaderConstants.RECEIVER_SERVICE,
                                "ERP",
                                XiHeaderConstants.QUALITY_OF_SERVICE,
                                queue.isEmpty() ? "ExactlyOnce" : "ExactlyOnceInOrder",
                                XiHeaderConstants.QUEUE_ID,
                                queue));
                sent.computeIfAbsent(queue, key -> new ArrayList<>()).add(number);
            }

            await().atMost(Duration.ofSeconds(90))
                    .until(() -> arrived.values().stream()
                                    .flatMap(List::stream)
                                    .distinct()
                                    .count()
                            == MESSAGES);
            first.stop();
            second.stop();
            assertThat(arrived.remove("")).containsExactlyInAnyOrderElementsOf(sent.remove(""));
            assertThat(arrived).isEqualTo(sent);
            assertThat(proxy.cutRequests).hasValueGreaterThan(5);
            assertThat(proxy.droppedAnswers).hasValueGreaterThan(5);
        }
    }

    @Test
    void onlyItsOwnLoginMaySpeakForASender() throws Exception {
        String url = url(engine(
                "only",
                "{service: ERP, endpoint: 'direct:erp'}",
                "senders: [{service: SHOP, login: shop}, {service: MINE, login: u}]"));

        HttpResponse<byte[]> refused = post(url, order(), "Authorization", basic("u:p"));

        assertThat(refused.statusCode()).isEqualTo(403);
        assertThat(answer(refused).envelope().error().code()).isEqualTo("SENDER_NOT_ALLOWED");
        assertThat(post(
                                url,
                                order().replace("SHOP", "MINE").replace(Samples.PAYLOAD, "1"),
                                "Authorization",
                                basic("u:p"))
                        .statusCode())
                .isEqualTo(200);
    }

    @Test
    void aMessageThatCannotBeRoutedGetsTheRulesReason() throws Exception {
        String url = url(engine("only", "{service: OTHER, endpoint: 'direct:erp'}", ""));

        XiError error = answer(post(url, order(), "Authorization", basic("u:p")))
                .envelope()
                .error();

        assertThat(error.summary())
                .startsWith("XIServer RCVR_DETERMINATION.UNKNOWN_RECEIVER")
                .contains("ERP");
    }

    private CamelContext engine(String name, String receiver, String more) throws Exception {
        Path rules =
                Files.writeString(folder.resolve(name + ".yaml"), "version: 1\nreceivers: [" + receiver + "]\n" + more);
        CamelContext context = camels.create();
        XiHeaderComponent.of(context).setRules("file:" + rules);
        XiHeaderComponent.of(context).setDataDirectory(folder.resolve(name).toString());
        return start(context, r -> {
            r.errorHandler(r.noErrorHandler());
            r.from("direct:erp")
                    .process(exchange -> arrived.computeIfAbsent(
                                    exchange.getMessage().getHeader(XiHeaderConstants.QUEUE_ID, "", String.class),
                                    key -> new CopyOnWriteArrayList<>())
                            .add(Integer.valueOf(exchange.getMessage().getBody(String.class))));
            r.from("xiheader:server?port=0&username=u&password=p")
                    .to("xiheader:determine")
                    .to("xiheader:queue:main");
            r.from("xiheader:queue:main").to("xiheader:deliver");
        });
    }
}
