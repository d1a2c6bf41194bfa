// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source.folder;

import io.xiheader.component.XiHeaderComponent;
import io.xiheader.component.adapter.SourceRoutes;
import io.xiheader.component.exchange.XiHeaders;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;

/** A server for a process of its own, from source to receiver. It hangs after each commit if it is told to. */
public final class FolderNode {
    private FolderNode() {}

    public static void main(String[] arguments) throws Exception {
        Path home = Path.of(arguments[0]);
        boolean hangs = Boolean.parseBoolean(arguments[1]);
        CamelContext context = new DefaultCamelContext();
        XiHeaderComponent component = XiHeaderComponent.of(context);
        component.setDataDirectory(home.resolve("data").toString());
        component.setRules("file:" + home.resolve("rules.yaml"));
        RouteBuilder.addRoutes(context, routes -> {
            routes.from("direct:accept")
                    .to("xiheader:determine")
                    .to("xiheader:queue:main")
                    .process(exchange -> {
                        System.out.println(
                                "stored " + XiHeaders.of(exchange.getMessage()).messageId());
                        new CountDownLatch(hangs ? 1 : 0).await();
                    });
            routes.from("xiheader:queue:main")
                    .to("xiheader:deliver")
                    .process(exchange -> System.out.println("delivered"));
        });
        context.start();
        context.addRoutes(new SourceRoutes(component.rulesSource().current().senders(), "direct:accept"));
        System.in.read(); // ends with the test's process
        context.stop();
    }
}
