// SPDX-License-Identifier: Apache-2.0
package io.xiheader.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.component.XiHeaderComponent;
import io.xiheader.component.http.HttpOptions;
import io.xiheader.priority.PriorityRule;
import io.xiheader.rules.RuleSet;
import org.apache.camel.CamelContext;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** An application that stores nothing, and builds its rules in code. */
class WithoutQueueTest {
    private final CamelContext context = new DefaultCamelContext();

    @AfterEach
    void stop() {
        context.stop();
    }

    @Test
    void rulesCanBeTriedAndDownloadedAndTheMonitorSaysWhyItIsEmpty() throws Exception {

        XiHeaderComponent component = XiHeaderComponent.of(context);
        component.setRuleSet(RuleSet.builder().receiver("AUDIT", "log:audit").build());
        HttpOptions own = new HttpOptions();
        own.setPort(0);
        XiConsole console =
                new XiConsole(new ConsoleSettings().admin("admin", "secret").serveOn(own));
        context.addService(console);
        context.start();
        ApiClient admin = new ApiClient("http://127.0.0.1:" + console.port() + "/console").basic("admin", "secret");
        String draft = "{'version': '" + admin.get("priorities").at("/version")
                + "', 'rules': [{'name': 'all', 'priority': 'low', 'match': {}}]}";

        RuleSet downloaded =
                RuleSet.load(admin.post("priorities/file", draft).response().body(), "download");
        assertThat(downloaded.priorities()).extracting(PriorityRule::name).containsExactly("all");
        assertThat(downloaded.receiver("AUDIT")).isPresent();
        assertThat(admin.post("try", "{'header': {'senderService': 'SHOP', 'receiverService': 'AUDIT'}}")
                        .at("/saved/receivers/0/name"))
                .isEqualTo("AUDIT");
        assertThat(admin.get("messages").at("/code")).isEqualTo("no-store");
    }
}
