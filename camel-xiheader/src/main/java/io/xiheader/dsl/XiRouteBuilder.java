// SPDX-License-Identifier: Apache-2.0
package io.xiheader.dsl;

import io.xiheader.component.XiHeaderComponent;
import io.xiheader.rules.RuleSet;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.model.ProcessorDefinition;

/**
 * A route builder with the XI steps as words of its own.
 *
 * <pre>{@code
 * xi(from("xiheader:server")).determineReceivers().resequenceByPriority("main").deliver();
 * }</pre>
 */
public abstract class XiRouteBuilder extends RouteBuilder {
    /** Goes on with XI steps from this point of a route. */
    protected final XiRoute xi(ProcessorDefinition<?> route) {
        return new XiRoute(this, route);
    }

    /** Gives the component rules that were built in code, in place of a rules file. */
    protected final void rules(RuleSet rules) {
        XiHeaderComponent.of(getContext()).setRuleSet(rules);
    }
}
