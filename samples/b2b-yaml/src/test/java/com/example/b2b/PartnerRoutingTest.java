// SPDX-License-Identifier: Apache-2.0
package com.example.b2b;

import io.xiheader.component.XiHeaderComponent;
import io.xiheader.test.FreshStore;
import java.nio.file.Path;
import org.apache.camel.builder.AdviceWith;
import org.apache.camel.component.mock.MockEndpoint;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;
import org.apache.camel.test.junit5.CamelTestSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@FreshStore
class PartnerRoutingTest extends CamelTestSupport {
    @TempDir
    static Path home;

    PartnerRoutingTest() {
        testConfiguration().withUseAdviceWith(true); // the test starts the context
    }

    @Test
    void eachPartnerIsFoundByOneIdentifierAndAddressedByTheOther() throws Exception {
        XiHeaderComponent.of(context).setRules("file:rules.yaml");
        context.getPropertiesComponent().addOverrideProperty("outbox", home.toString());
        PluginHelper.getRoutesLoader(context)
                .loadRoutes(ResourceHelper.resolveResource(context, "classpath:camel/routes.yaml"));
        AdviceWith.adviceWith(
                context,
                "deliver",
                route -> route.weaveAddLast()
                        .setBody(route.simple("${header.CamelXiReceiverPartyScheme} ${header.CamelXiReceiverParty}"))
                        .to("mock:delivered"));
        MockEndpoint delivered = context.getEndpoint("mock:delivered", MockEndpoint.class);
        delivered.expectedBodiesReceivedInAnyOrder("GLN 4012345000009", "DUNS 098765432");

        context.start();

        delivered.assertIsSatisfied();
    }
}
