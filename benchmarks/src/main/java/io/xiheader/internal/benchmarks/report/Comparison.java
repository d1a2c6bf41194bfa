// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.benchmarks.report;

import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The ratios that the project holds itself to. Higher is better in all of them. */
public enum Comparison {
    HEADER_VS_JAXB("Header fields, against camel-jaxb", "header_jaxb.us", "header_ours.us", 3),
    HEADER_VS_XPATH("Header fields, against setHeader(xpath)", "header_xpath.us", "header_ours.us", 100),
    RULES_VS_CHOICE("1,000 priority rules, against choice()", "rules_1000_choice.us", "rules_1000_ours.us", 30),
    RULES_10K_VS_10("10,000 priority rules, against our own 10", "rules_10_ours.us", "rules_10000_ours.us", 0.6),
    CONDITIONS_VS_DOM("20 XPath conditions, against choice() on a DOM", "conditions_dom.us", "conditions_ours.us", 20),
    MAPPING_VS_SAXON("Message mapping, against XSLT on Saxon-HE", "mapping_saxon.us", "mapping_ours.us", 1.5),
    DURABLE_VS_ACTIVEMQ("Durable queue, 16 senders, against ActiveMQ", "sqlite_16.per_s", "activemq_16.per_s", 4),
    DURABLE_SINGLE_VS_ACTIVEMQ("Durable queue, 1 sender, against ActiveMQ", "sqlite_1.per_s", "activemq_1.per_s", 1),
    DURABLE_VS_FASTEST_ACTIVEMQ(
            "Durable queue, 16 senders, against ActiveMQ's fastest", "sqlite_16.per_s", "fastest_activemq_16.per_s", 3),
    WHOLE_PATH_VS_CAMEL(
            "XI over HTTP to delivery, against stock Camel", "whole_path_ours.per_s", "whole_path_camel.per_s", 2.5),
    URGENT_VS_RESEQUENCER(
            "Urgent message, against the batch resequencer", "urgent_resequencer.ms", "urgent_ours.ms", 100),
    POSTGRES_VS_PLAIN_TABLE(
            "PostgreSQL, 16 senders, against a plain table", "postgres_16.per_s", "plain_table_16.per_s", 2),
    POSTGRES_THREE_NODES_VS_ONE(
            "PostgreSQL at 30 ms, three nodes against one", "network_3_nodes.per_s", "network_1_node.per_s", 2.4),
    POSTGRES_BACKLOG_VS_EMPTY(
            "PostgreSQL, 1,000,000 waiting, against none",
            "postgres_backlog_used.per_s",
            "postgres_backlog_empty.per_s",
            0.8),
    POSTGRES_CHURN_VS_EMPTY(
            "PostgreSQL, 2,000,000 delivered, against none",
            "postgres_churn_used.per_s",
            "postgres_churn_empty.per_s",
            0.8);

    public final String title;
    public final double target;
    private final String numerator;
    private final String denominator;

    Comparison(String title, String numerator, String denominator, double target) {
        this.title = title;
        this.numerator = numerator;
        this.denominator = denominator;
        this.target = target;
    }

    /** The comparisons whose figures were measured. */
    public static Map<Comparison, Spread> in(Figures figures) {
        Map<Comparison, Spread> ratios = new EnumMap<>(Comparison.class);
        for (Comparison each : values()) {
            if (figures.names().containsAll(List.of(each.numerator, each.denominator))) {
                ratios.put(each, figures.ratio(each.numerator, each.denominator));
            }
        }
        return ratios;
    }

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
