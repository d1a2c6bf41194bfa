<?xml version="1.0" encoding="UTF-8"?>
<features xmlns="http://karaf.apache.org/xmlns/features/v1.6.0" name="camel-xiheader-${project.version}">
  <feature name="camel-xiheader" version="${project.version}"
           description="SAP PI/PO (XI) messaging, receiver determination and prioritization for Apache Camel">
    <feature prerequisite="true">wrap</feature>
    <feature version="[4.18,5)">camel-core</feature>

    <!-- Camel has no feature for attachments alone. Where another feature brings a newer bundle, this one yields. -->
    <bundle dependency="true">wrap:mvn:org.apache.camel/camel-attachments/${camel.version}$Bundle-SymbolicName=camel-attachments&amp;Bundle-Version=${camel.version}&amp;Export-Package=org.apache.camel.attachment;version=${camel.version}&amp;Import-Package=org.apache.camel.attachment,*</bundle>
    <bundle dependency="true">mvn:jakarta.activation/jakarta.activation-api/${activation.version}</bundle>
    <bundle dependency="true">mvn:org.codehaus.woodstox/stax2-api/${stax2.version}</bundle>
    <bundle dependency="true">mvn:com.fasterxml.woodstox/woodstox-core/${woodstox.version}</bundle>
    <bundle dependency="true">mvn:com.fasterxml.jackson.core/jackson-core/${jackson.version}</bundle>
    <bundle dependency="true">mvn:commons-io/commons-io/${commons-io.version}</bundle>
    <bundle dependency="true">mvn:org.apache.james/apache-mime4j-core/${mime4j.version}</bundle>
    <bundle dependency="true">mvn:org.snakeyaml/snakeyaml-engine/${snakeyaml-engine.version}</bundle>
    <bundle dependency="true">mvn:org.xerial/sqlite-jdbc/${sqlite.version}</bundle>

    <bundle>mvn:io.xiheader/camel-xiheader/${project.version}</bundle>
  </feature>

  <feature name="camel-xiheader-mapping" version="${project.version}"
           description="The XSLT 1.0, Java, message, operation and value mappings of SAP PI/PO">
    <feature prerequisite="true">wrap</feature>
    <feature version="${project.version}">camel-xiheader</feature>

    <bundle dependency="true">wrap:mvn:xalan/serializer/${xalan.version}$Bundle-SymbolicName=xalan-serializer&amp;Bundle-Version=${xalan.version}</bundle>
    <bundle dependency="true">mvn:de.siegmar/fastcsv/${fastcsv.version}</bundle>
    <bundle dependency="true">mvn:org.eclipse.jdt/ecj/${ecj.version}</bundle>
    <bundle dependency="true">mvn:org.apache.ws.xmlschema/xmlschema-core/${xmlschema.version}</bundle>

    <bundle>mvn:io.xiheader/camel-xiheader-mapping/${project.version}</bundle>
  </feature>

  <feature name="camel-xiheader-saxon" version="${project.version}" description="Mappings in XSLT 2.0 and 3.0">
    <feature prerequisite="true">wrap</feature>
    <feature version="${project.version}">camel-xiheader-mapping</feature>

    <bundle>wrap:mvn:org.xmlresolver/xmlresolver/${xmlresolver.version}$Bundle-SymbolicName=xmlresolver&amp;Bundle-Version=${xmlresolver.version}</bundle>
    <bundle>wrap:mvn:net.sf.saxon/Saxon-HE/${saxon.version}$Bundle-SymbolicName=saxon-he&amp;Bundle-Version=${saxon.version}</bundle>
  </feature>
</features>
