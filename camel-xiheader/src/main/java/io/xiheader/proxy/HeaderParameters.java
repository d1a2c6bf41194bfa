// SPDX-License-Identifier: Apache-2.0
package io.xiheader.proxy;

import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.XiHeader;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Expression;
import org.apache.camel.component.bean.DefaultParameterMappingStrategy;
import org.apache.camel.component.bean.ParameterMappingStrategy;
import org.apache.camel.support.ExpressionAdapter;
import org.jspecify.annotations.Nullable;

/**
 * Lets a bean's method take an {@link XiHeader}, as it can take an {@code Exchange}. Camel has room for one such
 * strategy: an application that brings its own lets that one ask this one.
 */
public final class HeaderParameters implements ParameterMappingStrategy {
    private static final Expression HEADER = new ExpressionAdapter() {
        @Override
        public Object evaluate(Exchange exchange) {
            return XiHeaders.of(exchange.getMessage());
        }
    };

    /** Registers the strategy, unless the context has one. Where there is a class path, this happens by itself. */
    public static void register(CamelContext context) {
        if (context.getRegistry().findByType(ParameterMappingStrategy.class).isEmpty()) {
            context.getRegistry().bind("xiHeaderParameters", ParameterMappingStrategy.class, new HeaderParameters());
        }
    }

    @Override
    public @Nullable Expression getDefaultParameterTypeExpression(Class<?> type) {
        return type == XiHeader.class
                ? HEADER
                : DefaultParameterMappingStrategy.INSTANCE.getDefaultParameterTypeExpression(type);
    }
}
