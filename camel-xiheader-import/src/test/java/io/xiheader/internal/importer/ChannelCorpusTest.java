// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer;

import static io.xiheader.internal.importer.Exports.icos;
import static io.xiheader.internal.importer.Exports.tag;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.internal.importer.directory.Channel;
import io.xiheader.internal.importer.directory.Directory;
import io.xiheader.rules.RuleSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real channels, which are not part of the project. Each is put into a configuration of its own. */
@EnabledIfSystemProperty(named = "xiheader.shared", matches = ".+")
class ChannelCorpusTest {
    private static final Path FOLDER = Path.of(System.getProperty("xiheader.shared", ""), "samples", "channels");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "objects/01-cache-soap-receiver.xml|",
                "objects/02-export-soap-sender.xml|",
                "objects/03-cache-rest-sender.xml|",
                "objects/04-cache-rest-receiver.xml|",
                "objects/05-cache-http-aae-sender.xml|",
                "objects/06-cache-file-sender.xml|",
                "objects/07-cache-sftp-sender.xml|",
                "objects/08-cache-jdbc-sender.xml|the adapter JDBC",
                "conversion/flat-to-xml/csv-to-xml/channel.xml|",
                "conversion/flat-to-xml/mixed-to-xml/channel.xml|",
                "conversion/flat-to-xml/txt-to-xml-fixed/channel.xml|",
                "conversion/flat-to-xml/more-than-one-recordset-to-xml/channel.xml|",
                "conversion/xml-to-flat/header-line-with-fieldSeparator-to-txt/channel.xml|",
                "conversion/xml-to-flat/contains-parent-wrapper-tag-to-txt/channel.xml|",
                "conversion/xml-to-flat/multiple-recordset-elements-to-txt/channel.xml|"
            })
    void eachLeavesOnlyTheTodoThatItMust(String file, String todo) throws IOException {
        Landscape landscape = new Landscape(folder).add(Files.readString(FOLDER.resolve(file)));
        Channel channel;
        try (Directory directory = new Directory()) {
            DirectoryImport.read(List.of(landscape.exports), directory, new DirectoryImport.Listener() {});
            channel = directory.channels.all().get(0);
        }
        Channel.Key key = channel.key();
        landscape.add(icos(Landscape.configuration("SHOP", "Order", "Order_In", "Out", "")
                .replace(
                        channel.sender()
                                ? tag("ComponentID", "SHOP") + tag("ChannelID", "In")
                                : tag("ComponentID", "ERP") + tag("ChannelID", "Out"),
                        tag("PartyID", key.party())
                                + tag("ComponentID", key.service())
                                + tag("ChannelID", key.name()))));

        RuleSet rules = landscape.imported();

        assertThat(landscape.everything())
                .contains(key.name())
                .doesNotContain("EXAMPLE-SECRET", "the channel " + key + "\n");
        if (todo == null) {
            assertThat(rules.todos()).isEmpty();
        } else {
            assertThat(rules.todos()).singleElement().asString().contains(todo);
        }
    }
}
