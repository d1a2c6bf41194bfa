// SPDX-License-Identifier: Apache-2.0
package com.example.bridge;

import org.apache.camel.builder.LambdaRouteBuilder;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

/** The bridge itself is the starter and rules.yaml. */
@SpringBootApplication
public class Bridge {
    public static void main(String[] args) {
        SpringApplication.run(Bridge.class, args);
    }

    /** Stands for the application that reads the queue. */
    @Bean
    LambdaRouteBuilder reader() {
        return routes -> routes.from("jms:queue:deliveries")
                .routeId("reader")
                .log("${header.XiInterface} from ${header.XiSenderService}, JMSPriority ${header.JMSPriority}");
    }
}
